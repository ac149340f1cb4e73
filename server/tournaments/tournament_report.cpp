#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t rows_in_an_ending = 32;

std::optional<LegPlace> place_of(const Tournament& tournament, const request::AtGame& at) {
  if (!at.game) {
    if (at.pairing < 1 || at.number < 1) return std::nullopt;
    const LegPlace place{static_cast<std::size_t>(*at.pairing - 1), static_cast<std::size_t>(*at.number - 1)};
    const bool exists =
        place.pairing < tournament.pairings.size() && place.number < tournament.pairings[place.pairing].legs.size();
    return exists ? std::optional(place) : std::nullopt;
  }
  // Newest first, which is where a correction nearly always is.
  for (std::size_t pairing = tournament.pairings.size(); *at.game != 0 && pairing-- > 0;) {
    const auto& legs = tournament.pairings[pairing].legs;
    for (std::size_t number = 0; number < legs.size(); ++number) {
      if (legs[number].game == at.game) return LegPlace{pairing, number};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> not_joined(const Tournament& tournament, const std::vector<Row>& rows) {
  std::vector<std::string> missing;
  if (tournament.roster.empty()) return missing;
  std::set<std::string_view> joined;
  for (const Row& row : rows) {
    const Entrant& entrant = tournament.entrants[row.entrant];
    // Whoever was removed may have been an impostor, so the name can be entered again.
    if (entrant.removed && tournament.status != Status::finished) continue;
    joined.insert({entrant.name.key, entrant.listed_key});
  }
  for (const Name& name : tournament.roster) {
    if (!joined.contains(name.key)) missing.push_back(name.text);
  }
  return missing;
}

message::Standings standings_message(const Tournament& tournament, const std::vector<Row>& rows,
                                     std::set<std::size_t> unfinished) {
  message::Standings answer{heading_of(tournament), fields_of(tournament.terms)};
  if (tournament.pace > Millis{}) answer.pace_ms = tournament.pace;
  if (tournament.roster.empty() && tournament.audience != Audience::school_class) answer.open_to_all = true;
  answer.standings.reserve(rows.size());
  for (const Row& row : rows) answer.standings.push_back(row.line);
  answer.not_joined = not_joined(tournament, rows);
  // It shows the whole bracket of a knockout; the games going on in an arena; and otherwise the round, with any game
  // that is being replayed.
  std::set<std::size_t> shown = std::move(unfinished);
  for (std::size_t index = tournament.pairings.size(); tournament.format != Format::arena && index-- > 0;) {
    if (tournament.format != Format::knockout && tournament.pairings[index].round != tournament.round) break;
    shown.insert(index);
  }
  for (const std::size_t index : shown) answer.pairings.push_back(line_of(tournament, index));
  return answer;
}

message::TournamentOver ending_of(const Tournament& tournament, const std::vector<Row>& rows, PlayerId player) {
  message::TournamentOver over;
  over.tournament = tournament.name.text;
  for (const Row& row : rows) {
    if (tournament.entrants[row.entrant].player == player) {
      over.rank = row.line.rank;
      over.unplaced = row.line.unplaced;
    }
    if (over.standings.size() < rows_in_an_ending) over.standings.emplace_back(row.line).cross.reset();
  }
  return over;
}

Checked<LegPlace> find_leg(const Tournament& tournament, const request::AtGame& at) {
  if (!at.game && !(at.pairing && at.number))
    return field_error(ErrorCause::missing_field, "game", R"(is needed, or else "pairing" and "number")");
  const auto place = place_of(tournament, at);
  if (!place) return Error{ErrorCause::no_such_game, "That tournament has no such game."};
  if (tournament.format == Format::knockout && tournament.pairings[place->pairing].round != tournament.round)
    return field_error(ErrorCause::knockout_settled, "game",
                       "is from an earlier round of a knockout, which the later ones depend on");
  return *place;
}

bool has_lost_its_class(const TournamentHeader& tournament) {
  return tournament.audience == Audience::school_class && tournament.class_id == 0;
}

message::TournamentHeading heading_of(const TournamentHeader& tournament) {
  return {.tournament = tournament.name.text,
          .format = tournament.format,
          .status = tournament.status,
          .round = tournament.round,
          .rounds = tournament.rounds > 0 ? std::optional(tournament.rounds) : std::nullopt,
          .class_name = tournament.class_id != 0 ? std::optional(tournament.class_name) : std::nullopt,
          .class_deleted = has_lost_its_class(tournament) ? std::optional(true) : std::nullopt,
          .id = tournament.id};
}

message::PairingLine line_of(const Tournament& tournament, std::size_t pairing_index) {
  const Pairing& pairing = tournament.pairings[pairing_index];
  message::PairingLine line{
      .pairing = static_cast<int>(pairing_index + 1), .round = pairing.round, .finished = tournament.finished(pairing)};
  for (const auto entrant : {std::optional(pairing.first), pairing.second}) {
    if (!entrant) continue;
    line.players.push_back(tournament.entrants[*entrant].name.text);
    line.score.push_back(pairing.points(*entrant));
  }
  if (const Leg* leg = pairing.running()) line.game = leg->game;
  if (tournament.format == Format::knockout && line.finished) {
    const auto verdict = tournament.verdict(pairing);
    line.winner = tournament.entrants[verdict.winner].name.text;
    line.decided_by = verdict.decider;
  }
  return line;
}

message::Results results_of(const Tournament& tournament, std::size_t from, std::size_t about) {
  message::Results results{{tournament.name.text}};
  for (std::size_t index = from; index < tournament.pairings.size(); ++index) {
    if (results.games.size() >= about) {
      results.next = static_cast<int>(index + 1);
      break;
    }
    const Pairing& pairing = tournament.pairings[index];
    for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
      const Leg& leg = pairing.legs[number];
      const auto name = [&](Mark mark) { return tournament.entrants[pairing.seats(number)[mark]].name.text; };
      if (leg.game == 0 && !leg.result) continue;
      results.games.push_back({.round = pairing.round,
                               .pairing = static_cast<int>(index + 1),
                               .number = static_cast<int>(number + 1),
                               .game = leg.game != 0 ? std::optional(leg.game) : std::nullopt,
                               .players = {name(NOUGHT), name(CROSS)},
                               .result = leg.result,
                               .forfeit = leg.forfeit,
                               .corrected = leg.corrected,
                               .fault = leg.fault});
    }
  }
  return results;
}

}  // namespace ttt::server
