// A sheet seen as a header and the rows below it.
#pragma once

#include <span>

#include "common/sheets/header_row.hpp"
#include "common/sheets/headings.hpp"

namespace ttt::sheets {

/// It refers to the sheet, which must outlive it.
struct Table {
  Table(const Sheet& sheet, const std::optional<Header>& found);

  const Row* header = nullptr;
  std::span<const Row> above;     ///< Titles and the like.
  std::span<const Row> body;      ///< Every row, if there is no header.
  std::vector<Heading> headings;  ///< One for each column of the sheet.

  std::string_view heading_text(std::size_t column) const { return header != nullptr ? header->at(column) : ""; }

  /// The columns with this heading, whatever its case, accents and punctuation.
  std::vector<std::size_t> columns_headed(std::string_view text) const;

  /// The column as a message names it, such as: 2 "Vorname".
  std::string label(std::size_t column) const;

  bool is_from_canvas() const;
};

/// The first rows of the body, which are enough to tell what a column holds.
std::span<const Row> sample_of(const Table& table);

/// Whether most of the column's filled cells pass the test.
bool most_cells(const Table& table, std::size_t column, const auto& test) {
  int balance = 0;
  for (const Row& row : sample_of(table)) {
    if (!row.at(column).empty()) balance += test(row.at(column)) ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace ttt::sheets
