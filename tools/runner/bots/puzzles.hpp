// Positions that are made up to try a bot on.
#pragma once

#include "common/game/game.hpp"

namespace ttt::tools {

/// A game of random moves, none of which wins. It is shorter than `plies` if only winning moves are left.
Game quiet_game(const Rules& rules, const std::optional<TimeControl>& clock, int plies, std::uint64_t seed);

enum class Theme : std::uint8_t { win, block, fork };
inline constexpr std::array all_themes{Theme::win, Theme::block, Theme::fork};
constexpr auto words(Theme) { return std::to_array<std::string_view>({"win", "block", "fork"}); }

/// Such as "win in one move".
std::string_view task_of(Theme theme);

struct Puzzle {
  Theme theme;
  Game game;
  std::vector<Cell> solutions;

  bool is_solved_by(Cell cell) const { return std::ranges::find(solutions, cell) != solutions.end(); }
};

/// That many of each theme, or fewer if the board has no more. Where a position can be solved, every move but a
/// solution has a worse result, so a perfect player passes them all.
std::vector<Puzzle> make_puzzles(const Rules& rules, const std::optional<TimeControl>& clock, int of_each,
                                 std::uint64_t seed);

}  // namespace ttt::tools
