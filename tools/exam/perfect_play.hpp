// The 3x3 game, solved. A board is given as its nine cells, row by row, such as "O...X....".
#pragma once

#include <string>
#include <vector>

#include "common/game/board.hpp"

namespace ttt::tools {

/// The rows from the top, the columns from the left, and the diagonals from the top left and the top right.
inline constexpr std::array<std::array<std::size_t, 3>, 8> three_by_three_lines{
    {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};

/// Such as "the top row".
std::string_view name_of_line(std::size_t line);

std::string cells_of(const Board& board);

/// What `mover` gets with best play after taking a free cell. It need not be their turn by the count of the marks.
Points points_after(const Board& board, Mark mover, Cell cell);

/// What `mover` gets with best play. The game must not be over.
Points best_points(const Board& board, Mark mover);

/// The moves that keep that result.
std::vector<Cell> best_moves(const Board& board, Mark mover);

}  // namespace ttt::tools
