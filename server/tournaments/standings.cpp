#include "server/tournaments/standings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/limits.hpp"
#include "server/tournaments/tie_breaks.hpp"

namespace ttt::server {
namespace {

struct Account {
  Row row;
  bool paired = false;
  int rounds_won = 0;
};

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

void add_tie_breaks(const Tournament& tournament, const Scoreboard& scoreboard, std::vector<Account>& accounts) {
  std::vector<int> halves;
  halves.reserve(accounts.size());
  for (const Account& account : accounts) halves.push_back(account.row.line.points.halves);
  const std::vector<TieBreakSums> sums = tie_breaks_of(tournament, scoreboard, halves);
  for (Account& account : accounts) {
    const TieBreakSums& own = sums[account.row.entrant];
    account.row.line.buchholz = {static_cast<int>(own.buchholz_halves)};
    account.row.line.sonneborn_berger = static_cast<double>(own.sonneborn_berger_quarters) / 4;
  }
}

/// For each entrant, whether they held a bye in a round that was called off.
std::vector<bool> called_off_byes(const Tournament& tournament, const Scoreboard& scoreboard) {
  std::vector<bool> held(tournament.entrants.size());
  if (!tournament.round_called_off) return held;
  const auto& pairings = scoreboard.pairings();
  for (auto pairing = pairings.rbegin(); pairing != pairings.rend() && pairing->round == tournament.round; ++pairing) {
    if (pairing->kind == Scoreboard::PairingScore::Kind::bye) held[pairing->entrants.nought] = true;
  }
  return held;
}

std::vector<Account> accounts_of(const Tournament& tournament, const Scoreboard& scoreboard) {
  const std::vector<bool> bye_called_off = called_off_byes(tournament, scoreboard);
  std::vector<Account> accounts;
  accounts.reserve(tournament.entrants.size());
  for (const Entrant& entrant : tournament.entrants) {
    const Scoreboard::Score& score = scoreboard.of(accounts.size());
    const int byes = score.byes - (bye_called_off[accounts.size()] ? 1 : 0);
    const int for_byes = tournament.format == Format::swiss ? 2 * tournament.terms.games * byes : 0;
    const Points points{(2 * score.wins) + score.ties + for_byes};
    accounts.push_back({{accounts.size(),
                         {.name = entrant.name.text,
                          .points = points,
                          .wins = score.wins,
                          .ties = score.ties,
                          .losses = score.losses,
                          .byes = byes,
                          .withdrawn = entrant.withdrawn,
                          .built_in = entrant.bot}},
                        score.pairings > 0});
  }
  add_tie_breaks(tournament, scoreboard, accounts);
  if (tournament.format != Format::knockout) return accounts;
  for (const Pairing& pairing : tournament.pairings) {
    if (!pairing.second && pairing.round == tournament.round && tournament.round_called_off) continue;
    if (tournament.finished(pairing)) count_knockout(tournament, pairing, accounts);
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

// A place is earned by results. A knockout that was ended early has not told apart those who were still in it, so they
// share the lowest rank that any of them could have had.
void withhold_unearned_places(const Tournament& tournament, std::vector<Row>& rows) {
  const bool is_knockout = tournament.format == Format::knockout;
  const bool anyone_scored =
      std::ranges::any_of(rows, [](const Row& row) { return row.line.wins + row.line.ties > 0; });
  const auto still_in = static_cast<int>(std::ranges::count(rows, false, &Row::knocked_out));
  for (Row& row : rows) {
    message::Standing& line = row.line;
    const bool has_no_result = line.wins + line.ties + line.losses == 0;
    const bool is_undecided = is_knockout && still_in > 1 && !row.knocked_out;
    if (is_undecided) line.rank = still_in;
    if (is_undecided || has_no_result || !anyone_scored) line.unplaced = true;
  }
}

// Those who have no place take none from the others.
void rank_the_placed_first(std::vector<Row>& rows) {
  const auto unplaced =
      std::stable_partition(rows.begin(), rows.end(), [](const Row& row) { return !row.line.unplaced; });
  if (unplaced == rows.begin()) return;
  int old_rank = 0;
  int rank = 0;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const bool is_level = std::exchange(old_rank, row->line.rank) == row->line.rank;
    if (row == unplaced || (row < unplaced && !is_level)) rank = static_cast<int>(row - rows.begin()) + 1;
    row->line.rank = rank;
  }
}

void add_cross_table(const Tournament& tournament, const Scoreboard& scoreboard, std::vector<Row>& rows) {
  std::vector<std::size_t> place_of(tournament.entrants.size());
  for (std::size_t place = 0; place < rows.size(); ++place) {
    place_of[rows[place].entrant] = place;
    rows[place].line.cross.emplace(rows.size());
  }
  for (const Scoreboard::PairingScore& pairing : scoreboard.pairings()) {
    if (!pairing.scored) continue;
    for (const Mark side : both_marks) {
      auto& cell = (*rows[place_of[pairing.entrants[side]]].line.cross)[place_of[pairing.entrants[other(side)]]];
      cell = Points{cell.value_or(Points{}).halves + pairing.halves[side]};
    }
  }
}

}  // namespace

std::vector<Row> standings_of(const Tournament& tournament, const Scoreboard& scoreboard) {
  std::vector<Account> accounts = accounts_of(tournament, scoreboard);
  std::erase_if(accounts, [](const Account& account) { return account.row.line.withdrawn && !account.paired; });
  const auto by_merit = [&](const Account& account) { return merit(tournament.format, account); };
  std::ranges::stable_sort(accounts, std::greater(), by_merit);

  std::vector<Row> rows;
  for (std::size_t i = 0; i < accounts.size(); ++i) {
    const bool level = i > 0 && by_merit(accounts[i]) == by_merit(accounts[i - 1]);
    accounts[i].row.line.rank = level ? rows.back().line.rank : static_cast<int>(i + 1);
    rows.push_back(accounts[i].row);
  }
  if (tournament.status == Status::finished) {
    withhold_unearned_places(tournament, rows);
    if (tournament.format != Format::knockout) rank_the_placed_first(rows);
  }
  if (rows.size() <= limits::cross_table_entrants) add_cross_table(tournament, scoreboard, rows);
  return rows;
}

}  // namespace ttt::server
