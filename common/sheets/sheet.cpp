#include "common/sheets/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/protocol/names.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_rows = 50'000;
constexpr std::size_t most_columns = 2'000;
// Together, these two keep the sheets of a file under 100 MiB.
constexpr std::size_t most_cells_in_a_file = 1'500'000;
constexpr std::size_t most_text_bytes = std::size_t{24} << 20U;
constexpr std::size_t longest_cell = 2'000;  // Longer than any name can be, so a cell that is cut never becomes one.

constexpr auto cell_spaces = std::to_array<std::string_view>({" ", "\t", "\n", "\r", "\u00A0", "\u202F"});
// What copying from a web page or a mail program leaves around a name.
constexpr auto invisible_marks = std::to_array<std::string_view>({"\u200B", "\u200E", "\u200F", "\u2060", "\uFEFF"});

std::size_t length_of_prefix(std::string_view text, std::span<const std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

// With single spaces inside, none at its ends, and no invisible marks.
std::string tidy_cell(std::string_view text) {
  // Exports write ="0123" to keep a spreadsheet from reading a cell as a number.
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) text = text.substr(2, text.size() - 3);
  std::string tidy;
  while (!text.empty() && tidy.size() < longest_cell) {
    const bool is_plain = text.front() > ' ' && text.front() <= '~';
    const std::size_t space = is_plain ? 0 : length_of_prefix(text, cell_spaces);
    const std::size_t mark = is_plain ? 0 : length_of_prefix(text, invisible_marks);
    if (space > 0 && !tidy.ends_with(' ')) tidy += ' ';
    if (space + mark == 0) tidy += text.front();
    text.remove_prefix(std::max<std::size_t>(space + mark, 1));
  }
  return std::string(trimmed(tidy));
}

}  // namespace

std::size_t Row::filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }

std::string_view Row::first_filled() const {
  for (const std::string& cell : cells) {
    if (!cell.empty()) return cell;
  }
  return {};
}

void SheetBuilder::set_cell(std::size_t column, std::string_view text) {
  if (text.empty() || problem) return;
  std::string cell = tidy_cell(text);
  text_bytes_ += text.size();
  if (text_bytes_ > most_text_bytes) problem = too_large(most_text_bytes >> 20U, "MiB of text");
  if (cell.empty()) return;
  if (column >= cells_.size()) {
    cells_built_ += column + 1 - cells_.size();
    if (cells_built_ > most_cells_in_a_file) problem = too_large(most_cells_in_a_file, "cells");
    if (column >= most_columns) problem = too_large(most_columns, "columns");
    if (problem) return;
    cells_.resize(column + 1);
  }
  cells_[column] = std::move(cell);
}

void SheetBuilder::end_row(Row row) {
  if (cells_.empty()) return;
  cells_.shrink_to_fit();
  row.cells = std::exchange(cells_, {});
  sheet.push_back(std::move(row));
  if (++rows_built_ > most_rows) problem = too_large(most_rows, "rows");
}

bool most_cells(std::span<const Row> rows, std::size_t column, bool (*test)(std::string_view)) {
  int balance = 0;
  for (const Row& row : first_rows(rows)) {
    if (!row.at(column).empty()) balance += test(row.at(column)) ? 1 : -1;
  }
  return balance > 0;
}

Remark too_large(std::size_t limit, std::string_view of_what) {
  return {
      Cause::too_large,
      fmt::format("The file has more than {} {}. Copy the class's names into a file of their own.", limit, of_what)};
}

std::string excerpt(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return printable(text);
  const auto continues_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; };
  while (bytes > 0 && continues_a_character(text[bytes])) --bytes;
  return printable(text.substr(0, bytes)) + "…";
}

}  // namespace ttt::sheets
