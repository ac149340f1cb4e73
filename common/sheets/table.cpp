#include "common/sheets/table.hpp"

#include <fmt/core.h>

#include "common/sheets/words.hpp"

namespace ttt::sheets {

Table::Table(Sheet rows, const std::vector<std::string_view>& wanted)
    : sheet(std::move(rows)), header(find_header(sheet, wanted)), body(sheet) {
  if (header) {
    above = {body.data(), header.row};
    body = body.subspan(above.size() + 1);
  }
  for (const Row& row : sheet) filled.resize(std::max(filled.size(), row.cells.size()));
  for (const Row& row : body) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) filled[column] += row.at(column).empty() ? 0 : 1;
  }
  for (std::size_t column = 0; column < filled.size(); ++column) headings.push_back(heading_in(heading_text(column)));
}

Columns Table::columns_headed(std::string_view text) const {
  const std::string key = key_of(text);
  Columns columns;
  for (std::size_t column = 0; column < width(); ++column) {
    if (key.empty() ? heading_text(column) == text : key_of(heading_text(column)) == key) columns.push_back(column);
  }
  return columns;
}

std::string Table::label(std::size_t column) const {
  if (!heading_text(column).empty()) return fmt::format(R"({} "{}")", column + 1, excerpt(heading_text(column), 40));
  for (const Row& row : body) {
    if (!row.at(column).empty()) return fmt::format("{} ({}, …)", column + 1, excerpt(row.at(column), 40));
  }
  return fmt::format("{} (empty)", column + 1);
}

std::string Table::list_of_columns() const {
  constexpr std::size_t most_listed = 40;
  std::string list = "Its columns are " + label(0);
  for (std::size_t column = 1; column < std::min(width(), most_listed); ++column) list += ", " + label(column);
  return list + (width() > most_listed ? fmt::format(" and {} more.", width() - most_listed) : ".");
}

}  // namespace ttt::sheets
