#include "server/tournaments/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "common/protocol/limits.hpp"
#include "server/tournaments/tie_breaks.hpp"

namespace ttt::server {
namespace {

void count_knockout(const Tournament& tournament, const Pairing& pairing, std::vector<Row>& rows) {
  const auto [through, decider] = tournament.verdict(pairing);
  ++rows[through].rounds_won;
  if (!pairing.second) return;
  Row& beaten = rows[through == pairing.first ? *pairing.second : pairing.first];
  beaten.knocked_out = true;
  if (!decider) return;
  constexpr std::array how{"in extra games", "by forfeit", "on time used", "on order of entry", ""};
  for (Row* row : {&rows[through], &beaten}) {
    auto& note = row->line.tiebreak;
    note = fmt::format("{}{} round {} {}", note ? *note + "; " : "", row == &beaten ? "lost" : "won", pairing.round,
                       how.at(static_cast<std::size_t>(*decider)));
  }
}

void add_tie_breaks(const Tournament& tournament, const Scoreboard& scoreboard, std::vector<Row>& rows) {
  std::vector<int> halves;
  halves.reserve(rows.size());
  for (const Row& row : rows) halves.push_back(row.line.points.halves);
  const std::vector<TieBreakSums> sums = tie_breaks_of(tournament, scoreboard, halves);
  for (Row& row : rows) {
    const TieBreakSums& own = sums[row.entrant];
    row.line.buchholz = {static_cast<int>(own.buchholz_halves)};
    row.line.sonneborn_berger = static_cast<double>(own.sonneborn_berger_quarters) / 4;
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

std::vector<Row> unranked_rows(const Tournament& tournament, const Scoreboard& scoreboard) {
  const std::vector<bool> bye_called_off = called_off_byes(tournament, scoreboard);
  std::vector<Row> rows;
  rows.reserve(tournament.entrants.size());
  for (const Entrant& entrant : tournament.entrants) {
    const Scoreboard::Score& score = scoreboard.of(rows.size());
    const int byes = score.byes - (bye_called_off[rows.size()] ? 1 : 0);
    const int for_byes = tournament.format == Format::swiss ? 2 * tournament.terms.games * byes : 0;
    const Points points{(2 * score.wins) + score.ties + for_byes};
    rows.push_back({rows.size(),
                    {.name = entrant.name.text,
                     .points = points,
                     .wins = score.wins,
                     .ties = score.ties,
                     .losses = score.losses,
                     .byes = byes,
                     .withdrawn = entrant.withdrawn,
                     .built_in = entrant.bot}});
  }
  add_tie_breaks(tournament, scoreboard, rows);
  if (tournament.format != Format::knockout) return rows;
  for (const Pairing& pairing : tournament.pairings) {
    if (!pairing.second && pairing.round == tournament.round && tournament.round_called_off) continue;
    if (tournament.finished(pairing)) count_knockout(tournament, pairing, rows);
  }
  for (Row& row : rows) row.line.rounds_won = row.rounds_won;
  return rows;
}

/// In the order in which they are applied.
std::span<const TieBreak> tie_breaks_in(Format format) {
  static constexpr std::array swiss{TieBreak::buchholz, TieBreak::sonneborn_berger, TieBreak::wins};
  static constexpr std::array round_robin{TieBreak::sonneborn_berger, TieBreak::wins};
  static constexpr std::array arena{TieBreak::wins, TieBreak::losses};
  switch (format) {
    case Format::swiss: return swiss;
    case Format::round_robin: return round_robin;
    case Format::arena: return arena;
    case Format::knockout: break;
  }
  return {};
}

/// More is better.
double value_of(TieBreak tie_break, const message::Standing& line) {
  if (tie_break == TieBreak::buchholz) return line.buchholz.value();
  if (tie_break == TieBreak::sonneborn_berger) return line.sonneborn_berger;
  return tie_break == TieBreak::wins ? line.wins : -line.losses;
}

std::array<double, 4> merit(Format format, const Row& row) {
  const double points = row.line.points.value();
  if (format == Format::knockout) return {static_cast<double>(row.rounds_won), row.knocked_out ? 0.0 : 1.0, points};
  std::array<double, 4> values{points};
  std::size_t next = 1;
  for (const TieBreak tie_break : tie_breaks_in(format)) values.at(next++) = value_of(tie_break, row.line);
  return values;
}

/// Calls `visit` with each run of neighbouring rows that have the same `key`.
void for_each_level_group(std::span<Row> rows, const auto& key, const auto& visit) {
  while (!rows.empty()) {
    const auto end = std::ranges::find_if(rows, [&](const Row& row) { return key(row) != key(rows.front()); });
    const auto size = static_cast<std::size_t>(end - rows.begin());
    visit(rows.first(size));
    rows = rows.subspan(size);
  }
}

// A tie-break has decided something if it differs among rows that are level on the points and on every earlier
// tie-break. The rows must be in order of rank, with the unplaced ones last.
void note_deciding_tie_breaks(Format format, std::span<Row> rows) {
  while (!rows.empty() && rows.back().line.unplaced) rows = rows.first(rows.size() - 1);
  std::ptrdiff_t earlier_values = 0;
  for (const TieBreak tie_break : tie_breaks_in(format)) {
    ++earlier_values;
    const auto merit_so_far = [&](const Row& row) {
      std::array values = merit(format, row);
      std::fill(values.begin() + earlier_values, values.end(), 0.0);
      return values;
    };
    for_each_level_group(rows, merit_so_far, [&](std::span<Row> level) {
      if (value_of(tie_break, level.front().line) == value_of(tie_break, level.back().line)) return;
      for (Row& row : level) {
        if (!row.line.ranked_by) row.line.ranked_by.emplace();
        row.line.ranked_by->push_back(tie_break);
      }
    });
  }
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
  std::vector<Row> rows = unranked_rows(tournament, scoreboard);
  std::erase_if(rows, [&](const Row& row) { return row.line.withdrawn && !scoreboard.was_paired(row.entrant); });
  const auto by_merit = [&](const Row& row) { return merit(tournament.format, row); };
  std::ranges::stable_sort(rows, std::greater(), by_merit);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool level = i > 0 && by_merit(rows[i]) == by_merit(rows[i - 1]);
    rows[i].line.rank = level ? rows[i - 1].line.rank : static_cast<int>(i + 1);
  }
  if (tournament.status == Status::finished) {
    withhold_unearned_places(tournament, rows);
    if (tournament.format != Format::knockout) rank_the_placed_first(rows);
  }
  note_deciding_tie_breaks(tournament.format, rows);
  if (rows.size() <= limits::cross_table_entrants) add_cross_table(tournament, scoreboard, rows);
  return rows;
}

}  // namespace ttt::server
