// Positions that are made up to try a bot on.
#pragma once

#include <algorithm>
#include <span>

#include "common/game/puzzle.hpp"

namespace ttt::engine {

/// That many of each theme, or fewer if the board has no more. 3x3 has only the first three themes. Where a position
/// can be solved, every move but a solution has a worse result, so a perfect player passes them all.
std::vector<Puzzle> make_puzzles(const Rules& rules, const std::optional<TimeControl>& clock, int of_each,
                                 std::uint64_t seed, std::span<const Theme> themes = every_theme);

/// Those that `ttt check` and the lab show to pupils. No mark is made of them.
inline std::vector<Puzzle> practice_puzzles(const Rules& rules, const std::optional<TimeControl>& clock,
                                            std::span<const Theme> themes = every_theme) {
  constexpr int of_each_theme = 5;
  std::vector<Puzzle> puzzles = make_puzzles(rules, clock, of_each_theme, 0);
  std::erase_if(puzzles, [&](const Puzzle& each) { return std::ranges::count(themes, each.theme) == 0; });
  return puzzles;
}

/// Every move that keeps the best result, if the position is small enough to solve. Otherwise the wins in one move, or
/// the one block. It is empty if there are none of those.
std::vector<Cell> provably_best_moves(const Board& board);

}  // namespace ttt::engine
