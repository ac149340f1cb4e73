#include "common/sheets/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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

std::size_t length_of_prefix(std::string_view text, const auto& prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

std::string tidy_cell(std::string_view text) {
  // Exports write ="0123" to keep a spreadsheet from reading a cell as a number.
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) text = text.substr(2, text.size() - 3);
  std::string tidy;
  while (!text.empty() && tidy.size() < longest_cell) {
    if (const std::size_t space = length_of_prefix(text, cell_spaces)) {
      if (!tidy.ends_with(' ')) tidy += ' ';
      text.remove_prefix(space);
    } else if (const std::size_t mark = length_of_prefix(text, invisible_marks)) {
      text.remove_prefix(mark);
    } else {
      tidy += text.front();
      text.remove_prefix(1);
    }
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

std::size_t Sheet::width() const {
  std::size_t widest = 0;
  for (const Row& row : rows) widest = std::max(widest, row.cells.size());
  return widest;
}

void SheetBuilder::set_cell(std::size_t column, std::string_view text) {
  if (text.empty() || is_full()) return;
  std::string cell = tidy_cell(text);
  text_bytes_ += text.size();
  if (cell.empty()) return;
  if (column >= cells_.size()) {
    too_wide_ = column >= most_columns;
    cells_built_ += column + 1 - cells_.size();
    if (is_full()) return;
    cells_.resize(column + 1);
  }
  cells_[column] = std::move(cell);
}

void SheetBuilder::end_row(std::size_t line, bool hidden, std::size_t cells_parted_by_commas) {
  if (cells_.empty()) return;
  cells_.shrink_to_fit();
  rows_.push_back({line, std::exchange(cells_, {}), hidden, cells_parted_by_commas});
  ++rows_built_;
}

Sheet SheetBuilder::take_sheet(std::string title) { return {std::move(title), std::exchange(rows_, {})}; }

bool SheetBuilder::is_full() const {
  return too_wide_ || rows_built_ > most_rows || cells_built_ > most_cells_in_a_file || text_bytes_ > most_text_bytes;
}

std::optional<Complaint> SheetBuilder::complaint() const {
  if (!is_full()) return std::nullopt;
  std::string what = fmt::format("more than {} MiB of text", most_text_bytes >> 20U);
  if (cells_built_ > most_cells_in_a_file) what = fmt::format("more than {} cells", most_cells_in_a_file);
  if (too_wide_) what = fmt::format("more than {} columns", most_columns);
  if (rows_built_ > most_rows) what = fmt::format("more than {} rows", most_rows);
  return Complaint{fmt::format("it has {}. Copy the class's names into a file of their own", what)};
}

std::string excerpt(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return printable(text);
  const auto continues_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; };
  while (bytes > 0 && continues_a_character(text[bytes])) --bytes;
  return printable(text.substr(0, bytes)) + "…";
}

}  // namespace ttt::sheets
