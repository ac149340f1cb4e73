// What makes one game differ from another: its variant, the size of its board, and the length of a winning line.
#pragma once

#include <algorithm>

#include "common/game/types.hpp"

namespace ttt {

inline constexpr int min_side = 3;
inline constexpr int max_side = 32;
inline constexpr int min_k = 3;
inline constexpr int max_opening_plies = 20;

/// Each has a RuleSet.
enum class Variant : std::uint8_t { plain, gravity, ultimate };
constexpr auto words(Variant) { return std::to_array<std::string_view>({"plain", "gravity", "ultimate"}); }

struct Rules {
  int rows = 3;
  int cols = 3;
  int k = 3;           ///< Marks in a line that win.
  bool exact = false;  ///< Whether a run longer than k counts for nothing.
  Variant variant = Variant::plain;

  bool is_plain() const { return variant == Variant::plain; }
  int cells() const { return rows * cols; }
  int index(Cell cell) const { return (cell.row * cols) + cell.col; }
  Cell cell(int index) const { return {index / cols, index % cols}; }
  bool contains(Cell cell) const { return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols; }
  bool valid() const;
  auto operator<=>(const Rules&) const = default;
};

constexpr int default_k(int rows, int cols) { return std::min({rows, cols, 5}); }

/// The longest opening that leaves each player a cell.
inline int most_opening_plies(const Rules& rules) { return std::min(max_opening_plies, rules.cells() - 2); }

/// Enough to make the games of two bots differ, and few enough to leave them to the players.
inline int usual_opening_plies(const Rules& rules) { return rules.k >= 5 ? 4 : 2; }

/// The four ways a line can run, each as one step.
inline constexpr std::array<Cell, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

inline bool is_three_by_three(const Rules& rules) { return rules.is_plain() && rules.rows == 3 && rules.cols == 3; }

}  // namespace ttt
