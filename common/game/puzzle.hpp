// A position in which there is one thing to find.
#pragma once

#include <algorithm>

#include "common/game/game.hpp"

namespace ttt {

/// In order of how far ahead a player must look: from one move to five, counting both sides'.
enum class Theme : std::uint8_t { win, block, fork, stop_fork, win_in_three };
constexpr auto words(Theme) {
  return std::to_array<std::string_view>({"win", "block", "fork", "stop_fork", "win_in_three"});
}

inline constexpr std::array every_theme{Theme::win, Theme::block, Theme::fork, Theme::stop_fork, Theme::win_in_three};

/// Such as "win in one move".
inline std::string_view task_of(Theme theme, const Rules& rules) {
  // In a variant, a win in two moves need not come from two threats.
  if (!rules.is_plain() && theme == Theme::fork) return "force a win in two moves";
  if (!rules.is_plain() && theme == Theme::stop_fork) return "stop the opponent from forcing a win in two moves";
  switch (theme) {
    case Theme::win: return "win in one move";
    case Theme::block: return "block the opponent's win";
    case Theme::fork: return "make two threats at once";
    case Theme::stop_fork: return "stop the opponent from making two threats at once";
    case Theme::win_in_three: break;
  }
  return "force a win in three moves";
}

struct Puzzle {
  Theme theme;
  Game game;
  std::vector<Cell> solutions;

  bool is_solved_by(Cell cell) const { return std::ranges::find(solutions, cell) != solutions.end(); }
};

}  // namespace ttt
