#include "server/core/desk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "server/tournament/standings.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

Checked<TournamentHeader> header_of(const request::CreateTournament& create) {
  auto name = parse_name_field("tournament", create.tournament);
  if (!name) return name.error();
  if (auto problem = check_range("games", create.terms.games, 1, limits::games_a_pairing)) return *problem;
  if (auto problem = check_range("rounds", create.rounds, 1, limits::rounds)) return *problem;
  if (auto problem = check_range("break_ms", create.break_ms, 0, Millis(1h).count())) return *problem;
  const double minutes = create.minutes.value_or(15);
  if (minutes <= 0 || minutes > 24 * 60) return bad_request(R"("minutes" must be above 0 and at most 1440.)");
  const auto terms = resolve(create.terms);
  if (!terms) return terms.error();

  TournamentHeader header{.name = std::move(*name),
                          .format = create.format,
                          .terms = *terms,
                          .rounds = create.format == Format::swiss ? create.rounds.value_or(0) : 0,
                          .length = Millis(std::llround(minutes * 60'000)),
                          .pause = Millis(create.break_ms.value_or(5'000))};
  header.terms.games = create.terms.games.value_or(2);
  if (!header.terms.clock) header.terms.clock = TimeControl::each_move(30s);
  if (create.roster && create.roster->size() > limits::entrants) {
    return bad_request(fmt::format(R"("roster" may have at most {} names.)", limits::entrants));
  }
  for (const std::string& text : create.roster.value_or(std::vector<std::string>())) {
    auto pupil = parse_name_field("roster", text);
    if (!pupil) return pupil.error();
    header.roster.push_back(std::move(*pupil));
  }
  return header;
}

Problem check_status(const Contest& contest, std::initializer_list<Status> allowed) {
  if (std::ranges::find(allowed, contest.status) != allowed.end()) return std::nullopt;
  return bad_request(fmt::format("That cannot be done while the tournament is {}.", word(contest.status)));
}

Problem check_room_for_one_more(const Contest& contest) {
  if (contest.status == Status::finished) return Error{ErrorCode::forbidden, "That tournament is over."};
  if (contest.status != Status::open && (contest.format == Format::round_robin || contest.format == Format::knockout)) {
    return Error{ErrorCode::forbidden, fmt::format("That {} has started, and takes no late entries. You can watch it.",
                                                   contest.format == Format::knockout ? "knockout" : "round robin")};
  }
  if (contest.entrants.size() < limits::entrants) return std::nullopt;
  return Error{ErrorCode::over_limit, fmt::format("A tournament may have {} entrants.", limits::entrants)};
}

bool has_entrant_named(const Contest& contest, const Name& name) {
  return std::ranges::any_of(standings_of(contest),
                             [&](const Row& row) { return contest.entrants[row.entrant].name.key == name.key; });
}

Problem check_may_enter(const Contest& contest, const Player& player) {
  const auto removed = [&](const Entrant& entrant) {
    return entrant.removed && (entrant.player == player.id || entrant.name.key == player.name.key);
  };
  if (std::ranges::any_of(contest.entrants, removed))
    return Error{ErrorCode::forbidden, "You were removed from that tournament."};
  // Someone who withdrew may come back, if they had a place.
  if (const auto known = contest.entrant_of(player.id);
      known && std::ranges::any_of(contest.pairings, [&](const Pairing& pairing) { return pairing.has(*known); })) {
    return std::nullopt;
  }
  if (auto problem = check_room_for_one_more(contest)) return problem;
  if (!contest.roster.empty() &&
      std::ranges::find(contest.roster, player.name.key, &Name::key) == contest.roster.end()) {
    return Error{ErrorCode::forbidden,
                 "Your name is not on that tournament's list. Use the name that your teacher has for you."};
  }
  if (has_entrant_named(contest, player.name))
    return Error{ErrorCode::name_taken, "That tournament has had an entrant of your name. Choose another."};
  return std::nullopt;
}

struct LegPlace {
  std::size_t pairing;
  std::size_t number;
};

Checked<LegPlace> find_leg(const Contest& contest, const request::AtGame& at) {
  if (!at.game && !(at.pairing && at.number))
    return bad_request(R"("game" is needed, or else "pairing" and "number".)");
  for (std::size_t pairing = 0; pairing < contest.pairings.size(); ++pairing) {
    const auto& legs = contest.pairings[pairing].legs;
    for (std::size_t number = 0; number < legs.size(); ++number) {
      const bool named = at.game ? *at.game != 0 && legs[number].game == at.game
                                 : std::cmp_equal(*at.pairing, pairing + 1) && std::cmp_equal(*at.number, number + 1);
      if (!named) continue;
      if (contest.format == Format::knockout && contest.pairings[pairing].round != contest.round) {
        return bad_request(R"(That "game" is from an earlier round of a knockout, which the later ones depend on.)");
      }
      return LegPlace{pairing, number};
    }
  }
  return Error{ErrorCode::not_found, "That tournament has no such game."};
}

}  // namespace

Checked<ContestHold> Desk::find(const std::string& tournament) const {
  const auto name = parse_name_field("tournament", tournament);
  if (!name) return name.error();
  if (ContestHold contest = director_.find(context_.storage.tournament_named(name->key).value_or(0))) return contest;
  return Error{ErrorCode::not_found, "There is no tournament of that name. Check its spelling."};
}

Problem Desk::change(const Session& session, const std::string& tournament,
                     const std::function<Problem(Contest&)>& change) {
  const auto contest = find(tournament);
  if (!contest) return contest.error();
  Problem problem;
  context_.outbox.before_answering([&] { problem = change(**contest); });
  if (!problem) context_.outbox.send(session.connection, bulletin_.standings(**contest));
  return problem;
}

Problem Desk::handle(const Session& session, const request::Enter& enter) {
  const auto found = find(enter.tournament);
  if (!found) return found.error();
  Contest& contest = **found;
  const PlayerHold& player = session.player;
  const bool took_part = contest.status == Status::finished && contest.entrant_of(player->id);
  const bool is_new = !took_part && player->tournament != contest.id;
  if (is_new) {
    if (auto problem = check_may_enter(contest, *player)) return problem;
    if (auto problem = lobby_.check_free(*player)) return problem;
  }
  context_.outbox.send(session.connection, message::Entered{{contest.name.text}});
  if (took_part) bulletin_.tell_ending(session.connection, contest, player->id);
  if (is_new) {
    lobby_.depart(*player);
    director_.enter(contest, player);
  }
  return std::nullopt;
}

Problem Desk::leave(const Session& session, const std::string& tournament) {
  const auto found = find(tournament);
  if (!found) return found.error();
  Contest& contest = **found;
  audience_.remove(session.connection, Topic::tournament(contest.id));
  context_.outbox.send(session.connection, message::Left{});
  if (session.player && session.player->tournament == contest.id)
    director_.withdraw(contest, *contest.entrant_of(session.player->id), false);
  return std::nullopt;
}

Problem Desk::watch(const Session& session, const std::string& tournament) {
  const auto found = find(tournament);
  if (!found) return found.error();
  const Contest& contest = **found;
  if (contest.status != Status::finished) {
    if (auto problem = audience_.add(session.connection, Topic::tournament(contest.id))) return problem;
  }
  context_.outbox.send(session.connection, bulletin_.standings(contest));
  for (const std::size_t index : contest.unfinished) {
    const Leg* leg = contest.pairings[index].running();
    const LiveGame* live = leg != nullptr ? referee_.find(leg->game) : nullptr;
    if (live != nullptr && live->mark_of(session.connection) == EMPTY) referee_.show(session.connection, *live);
  }
  return std::nullopt;
}

Problem Desk::handle(const Session& session, const request::Standings& standings) {
  return change(session, standings.tournament, [](Contest&) { return Problem(); });
}

Problem Desk::handle(const Session& session, const request::Tournaments& /*tournaments*/) {
  message::Tournaments answer;
  for (const TournamentHeader& header : context_.storage.tournaments(false, limits::unfinished_tournaments)) {
    answer.tournaments.push_back(heading_of(header));
  }
  context_.outbox.send(session.connection, answer);
  return std::nullopt;
}

Problem Desk::handle(const Session& session, const request::Results& results) {
  if (auto problem = check_range("from", results.from, 1, std::numeric_limits<int>::max())) return problem;
  const auto contest = find(results.tournament);
  if (!contest) return contest.error();
  context_.outbox.send(session.connection, results_of(**contest, static_cast<std::size_t>(results.from.value_or(1) - 1),
                                                      limits::listed_results));
  return std::nullopt;
}

Problem Desk::handle(const Session& session, const request::CreateTournament& create) {
  auto header = header_of(create);
  if (!header) return header.error();
  if (context_.storage.tournament_named(header->name.key))
    return Error{ErrorCode::name_taken, "A tournament has that name already. Choose another."};
  if (director_.unfinished() >= limits::unfinished_tournaments) {
    return Error{ErrorCode::over_limit,
                 fmt::format("There may be {} unfinished tournaments. End one first.", limits::unfinished_tournaments)};
  }
  context_.outbox.send(session.connection, bulletin_.standings(*director_.create(std::move(*header))));
  return std::nullopt;
}

Problem Desk::handle(const Session& session, const request::StartTournament& start) {
  return change(session, start.tournament, [&](Contest& contest) -> Problem {
    if (auto problem = check_status(contest, {Status::open})) return problem;
    if (contest.active_entrants().size() < 2)
      return bad_request("A tournament needs two entrants to start. Wait for more, or add a bot.");
    director_.set_status(contest, Status::running);
    return std::nullopt;
  });
}

Problem Desk::move_to(const Session& session, const std::string& tournament, Status status) {
  return change(session, tournament, [&](Contest& contest) {
    Problem problem = status == Status::finished
                          ? check_status(contest, {Status::open, Status::running, Status::paused})
                          : check_status(contest, {Status::running, Status::paused});
    if (!problem) director_.set_status(contest, status);
    return problem;
  });
}

Problem Desk::handle(const Session& session, const request::PauseTournament& pause) {
  return move_to(session, pause.tournament, Status::paused);
}
Problem Desk::handle(const Session& session, const request::ResumeTournament& resume) {
  return move_to(session, resume.tournament, Status::running);
}
Problem Desk::handle(const Session& session, const request::EndTournament& end) {
  return move_to(session, end.tournament, Status::finished);
}

Problem Desk::handle(const Session& session, const request::AddBot& add) {
  return change(session, add.tournament, [&](Contest& contest) -> Problem {
    if (auto problem = check_room_for_one_more(contest)) return problem;
    std::string name = bot_name(add.bot);
    const auto taken = [&](const Entrant& entrant) { return entrant.name.key == name; };
    for (int number = 2; std::ranges::any_of(contest.entrants, taken); ++number)
      name = fmt::format("{} {}", bot_name(add.bot), number);
    director_.enter(contest, players_.new_bot(add.bot, name));
    return std::nullopt;
  });
}

Problem Desk::handle(const Session& session, const request::RemovePlayer& remove) {
  return change(session, remove.tournament, [&](Contest& contest) -> Problem {
    if (auto problem = check_status(contest, {Status::open, Status::running, Status::paused})) return problem;
    const auto name = parse_name_field("player", remove.player);
    if (!name) return name.error();
    for (const std::size_t entrant : contest.active_entrants()) {
      if (contest.entrants[entrant].name.key != name->key) continue;
      const ConnectionId connection = contest.presence[entrant].player->connection;
      director_.withdraw(contest, entrant, true);
      bulletin_.tell_ending(connection, contest, 0);
      return std::nullopt;
    }
    return Error{ErrorCode::not_found, "Nobody of that name is in the tournament."};
  });
}

Problem Desk::handle(const Session& session, const request::CorrectResult& correct) {
  return change(session, correct.tournament, [&](Contest& contest) -> Problem {
    const auto place = find_leg(contest, correct);
    if (!place) return place.error();
    Leg leg = contest.pairings[place->pairing].legs[place->number];
    leg.result = correct.result;
    leg.forfeit = false;
    leg.corrected = true;
    director_.replace_leg(contest, place->pairing, place->number, leg);
    return std::nullopt;
  });
}

Problem Desk::handle(const Session& session, const request::PlayAgain& again) {
  return change(session, again.tournament, [&](Contest& contest) -> Problem {
    if (auto problem = check_status(contest, {Status::running, Status::paused})) return problem;
    const auto place = find_leg(contest, again);
    if (!place) return place.error();
    // The games that were forfeited along with it come back too.
    const auto& legs = contest.pairings[place->pairing].legs;
    std::size_t last = place->number;
    while (last + 1 < legs.size() && legs[last + 1].forfeit && legs[last + 1].game == 0) ++last;
    for (std::size_t number = place->number; number <= last; ++number)
      director_.replace_leg(contest, place->pairing, number, {});
    return std::nullopt;
  });
}

Checked<PlayerHold> Desk::holder_named(const std::string& text) const {
  const auto name = parse_name_field("player", text);
  if (!name) return name.error();
  if (PlayerHold player = players_.holder_of(*name)) return player;
  return Error{ErrorCode::not_found, "Nobody of that name is connected, seated or entered."};
}

Problem Desk::handle(const Session& session, const request::RenamePlayer& rename) {
  const auto player = holder_named(rename.player);
  if (!player) return player.error();
  const auto name = parse_name_field("name", rename.name);
  if (!name) return name.error();
  if (auto problem = players_.rename(*player, *name)) return problem;
  context_.outbox.send(session.connection, message::Done{});
  director_.player_changed(**player);
  return std::nullopt;
}

Problem Desk::handle(const Session& session, const request::Reseat& reseat) {
  const auto player = holder_named(reseat.player);
  if (!player) return player.error();
  context_.after(limits::reseat_time, (*player)->reseat, [] {});
  context_.outbox.send(session.connection, message::Done{});
  return std::nullopt;
}

}  // namespace ttt::server
