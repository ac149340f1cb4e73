// The ways in which a person may name a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/game/rules.hpp"

namespace ttt::client {

/// The centre of 3x3 is "1 1", "b2" or "5". Each of them counts from the top left. The last is for sentences
/// about a game in which marks fall, and gives "column 1".
enum class Notation : std::uint8_t { row_and_column, letter_and_number, one_to_nine, column };

/// `wanted` if it can name the cells of this board, and otherwise the row and the column.
Notation notation_on(const Rules& rules, Notation wanted);
inline bool takes(const Rules& rules, Notation notation) { return notation_on(rules, notation) == notation; }

/// Whether marks fall, so that a number alone is a column.
inline bool takes_columns(const Rules& rules) { return takes(rules, Notation::column); }

std::string name_of(Cell cell, const Rules& rules, Notation notation);

/// What a board has written beside a row, and above a column.
std::string row_label(int row, const Rules& rules, Notation notation);
std::string column_label(int col, const Rules& rules, Notation notation);

struct NamedCell {
  Cell cell;  ///< It may be off the board.
  Notation notation = Notation::row_and_column;
  bool operator==(const NamedCell&) const = default;
};

/// The cell that a typed line names, in any notation that this board takes.
std::optional<NamedCell> cell_named(std::string_view line, const Rules& rules);

}  // namespace ttt::client
