// Where a board's cells go on a screen: as large as fits, and scrolled to keep one cell in sight.
#pragma once

#include <algorithm>
#include <optional>

#include "common/game/rules.hpp"

namespace ttt::client {

struct BoardLayout {
  static constexpr int left_margin = 3;  ///< For the rows' numbers.

  int top = 0;  ///< The screen line of the columns' numbers.
  int cell_width = 4;
  int cell_height = 2;
  Cell first;  ///< The top left cell on show,
  Cell count;  ///< and how many rows and columns are.

  /// Fits a board into `height` lines from `top`, scrolling as little as it can from `first`.
  static BoardLayout fit(const Rules& rules, int top, int height, int width, Cell first, Cell focus) {
    BoardLayout layout{top};
    width -= left_margin;
    if (2 * rules.rows + 1 > height || 4 * rules.cols > width) layout = {top, 3 * rules.cols <= width ? 3 : 2, 1};
    layout.count = {std::clamp((height - layout.heading_lines()) / layout.cell_height, 1, rules.rows),
                    std::clamp(width / layout.cell_width, 1, rules.cols)};
    const auto scrolled = [](int from, int wanted, int shown, int all) {
      return std::clamp(std::clamp(from, wanted - shown + 1, wanted), 0, all - shown);
    };
    layout.first = {scrolled(first.row, focus.row, layout.count.row, rules.rows),
                    scrolled(first.col, focus.col, layout.count.col, rules.cols)};
    return layout;
  }

  /// In the narrowest cells, a column's number is written downwards.
  int heading_lines() const { return cell_width == 2 ? 2 : 1; }
  bool ruled() const { return cell_height == 2; }
  int line_of(int row) const { return top + heading_lines() + ((row - first.row) * cell_height); }
  int column_of(int col) const { return left_margin + ((col - first.col) * cell_width); }
  int bottom() const { return line_of(first.row + count.row); }
  int right() const { return column_of(first.col + count.col); }

  std::optional<Cell> cell_at(int line, int column) const {
    if (line < line_of(first.row) || line >= bottom() || column < left_margin || column >= right()) return std::nullopt;
    return Cell{first.row + ((line - line_of(first.row)) / cell_height),
                first.col + ((column - left_margin) / cell_width)};
  }
};

}  // namespace ttt::client
