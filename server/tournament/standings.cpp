#include "server/tournament/standings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

struct Account {
  Row row;
  bool paired = false;
  int rounds_won = 0;
};

void count_games(const Pairing& pairing, std::vector<Account>& accounts) {
  for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
    const auto result = pairing.legs[number].result;
    if (!result) continue;
    for (const Mark mark : both_marks) {
      message::Standing& line = accounts[pairing.seats(number)[mark]].row.line;
      line.points += points_for(mark, *result);
      ++(*result == Result::tie ? line.ties : (winner(*result) == mark ? line.wins : line.losses));
    }
  }
}

void count_knockout(const Tournament& tournament, const Pairing& pairing, std::vector<Account>& accounts) {
  const auto [through, decider] = tournament.verdict(pairing);
  ++accounts[through].rounds_won;
  if (!pairing.second) return;
  Row& beaten = accounts[through == pairing.first ? *pairing.second : pairing.first].row;
  beaten.knocked_out = true;
  if (!decider) return;
  constexpr std::array how{"in extra games", "by forfeit", "on time used", "on order of entry", ""};
  for (Row* row : {&accounts[through].row, &beaten}) {
    auto& note = row->line.tiebreak;
    note = fmt::format("{}{} round {} {}", note ? *note + "; " : "", row == &beaten ? "lost" : "won", pairing.round,
                       how.at(static_cast<std::size_t>(*decider)));
  }
}

std::vector<Account> accounts_of(const Tournament& tournament) {
  std::vector<Account> accounts;
  for (const Entrant& entrant : tournament.entrants) {
    accounts.push_back({{accounts.size(), {.name = entrant.name.text, .withdrawn = entrant.withdrawn}}});
  }
  for (const Pairing& pairing : tournament.pairings) {
    accounts[pairing.first].paired = accounts[pairing.second.value_or(pairing.first)].paired = true;
    count_games(pairing, accounts);
    if (!pairing.second) {
      message::Standing& line = accounts[pairing.first].row.line;
      ++line.byes;
      if (tournament.format == Format::swiss) line.points += {2 * tournament.terms.games};
    }
    if (tournament.format == Format::knockout && tournament.finished(pairing))
      count_knockout(tournament, pairing, accounts);
  }
  for (const Pairing& pairing : tournament.pairings) {
    if (!pairing.second) continue;
    const ByMark<std::size_t> seats = pairing.seats(0);
    for (const Mark mark : both_marks) {
      message::Standing& line = accounts[seats[mark]].row.line;
      const Points opponents = accounts[seats[other(mark)]].row.line.points;
      line.buchholz += opponents;
      line.sonneborn_berger += pairing.points(seats[mark]).value() * opponents.value();
    }
  }
  return accounts;
}

std::array<double, 4> merit(Format format, const Account& account) {
  const message::Standing& line = account.row.line;
  const double points = line.points.value();
  const auto wins = static_cast<double>(line.wins);
  switch (format) {
    case Format::swiss: return {points, line.buchholz.value(), line.sonneborn_berger, wins};
    case Format::round_robin: return {points, line.sonneborn_berger, wins};
    case Format::knockout:
      return {static_cast<double>(account.rounds_won), account.row.knocked_out ? 0.0 : 1.0, points};
    case Format::arena: break;
  }
  return {points, wins, static_cast<double>(-line.losses)};
}

void add_cross_table(const Tournament& tournament, std::vector<Row>& rows) {
  std::vector<std::size_t> place(tournament.entrants.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    place[rows[i].entrant] = i;
    rows[i].line.cross.emplace(rows.size());
  }
  for (const Pairing& pairing : tournament.pairings) {
    if (pairing.legs.empty() || !pairing.legs.front().result) continue;
    const ByMark<std::size_t> seats = pairing.seats(0);
    for (const Mark mark : both_marks) {
      auto& cell = (*rows[place[seats[mark]]].line.cross)[place[seats[other(mark)]]];
      cell = Points{cell.value_or(Points{}).halves + pairing.points(seats[mark]).halves};
    }
  }
}

}  // namespace

std::vector<Row> standings_of(const Tournament& tournament) {
  std::vector<Account> accounts = accounts_of(tournament);
  std::erase_if(accounts, [](const Account& account) { return account.row.line.withdrawn && !account.paired; });
  const auto by_merit = [&](const Account& account) { return merit(tournament.format, account); };
  std::ranges::stable_sort(accounts, std::greater(), by_merit);

  std::vector<Row> rows;
  for (std::size_t i = 0; i < accounts.size(); ++i) {
    const bool level = i > 0 && by_merit(accounts[i]) == by_merit(accounts[i - 1]);
    accounts[i].row.line.rank = level ? rows.back().line.rank : static_cast<int>(i + 1);
    rows.push_back(accounts[i].row);
  }
  if (rows.size() <= limits::cross_table_entrants) add_cross_table(tournament, rows);
  return rows;
}

message::TournamentHeading heading_of(const TournamentHeader& tournament) {
  return {tournament.name.text, tournament.format, tournament.status, tournament.round,
          tournament.rounds > 0 ? std::optional(tournament.rounds) : std::nullopt};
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
      results.games.push_back({pairing.round,
                               static_cast<int>(index + 1),
                               static_cast<int>(number + 1),
                               leg.game != 0 ? std::optional(leg.game) : std::nullopt,
                               {name(NOUGHT), name(CROSS)},
                               leg.result,
                               leg.forfeit,
                               leg.corrected});
    }
  }
  return results;
}

}  // namespace ttt::server
