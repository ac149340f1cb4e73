#include "client/terminal/cell_names.hpp"

#include <fmt/core.h>

#include <cctype>

#include "client/terminal/input_line.hpp"

namespace ttt::client {
namespace {

constexpr int letters_in_alphabet = 26;

bool has_letters(const Rules& rules, Notation notation) {
  return notation_on(rules, notation) == Notation::letter_and_number;
}

}  // namespace

// Where marks fall there are no letters, because players of Connect Four count its rows from the bottom.
Notation notation_on(const Rules& rules, Notation wanted) {
  if (wanted == Notation::column) return rules.variant == Variant::gravity ? wanted : Notation::row_and_column;
  const bool fits =
      wanted == Notation::one_to_nine ? rules.rows == 3 && rules.cols == 3 : rules.cols <= letters_in_alphabet;
  return fits && rules.variant != Variant::gravity ? wanted : Notation::row_and_column;
}

std::string name_of(Cell cell, const Rules& rules, Notation notation) {
  if (notation_on(rules, notation) == Notation::one_to_nine) return std::to_string((cell.row * 3) + cell.col + 1);
  if (notation_on(rules, notation) == Notation::column) return fmt::format("column {}", cell.col);
  if (has_letters(rules, notation)) return column_label(cell.col, rules, notation) + std::to_string(cell.row + 1);
  return fmt::format("{} {}", cell.row, cell.col);
}

std::string row_label(int row, const Rules& rules, Notation notation) {
  return std::to_string(has_letters(rules, notation) ? row + 1 : row);
}

std::string column_label(int col, const Rules& rules, Notation notation) {
  return has_letters(rules, notation) ? std::string(1, static_cast<char>('a' + col)) : std::to_string(col);
}

std::optional<NamedCell> cell_named(std::string_view line, const Rules& rules) {
  if (const auto cell = parse_cell(line)) return NamedCell{*cell};
  line = without_decoration(line);
  if (line.empty()) return std::nullopt;
  const int first = std::tolower(static_cast<unsigned char>(line.front()));
  // It must be one character, because "02" and "11" are a row and a column whose space was left out.
  if (line.size() == 1 && first >= '1' && first <= '9' && takes(rules, Notation::one_to_nine))
    return NamedCell{{(first - '1') / 3, (first - '1') % 3}, Notation::one_to_nine};

  const std::string digits(line.substr(1));
  const bool is_number = !digits.empty() && digits.size() <= 2 && digits.find_first_not_of("0123456789") == digits.npos;
  if (first < 'a' || first > 'z' || !is_number || !takes(rules, Notation::letter_and_number)) return std::nullopt;
  return NamedCell{{std::stoi(digits) - 1, first - 'a'}, Notation::letter_and_number};
}

}  // namespace ttt::client
