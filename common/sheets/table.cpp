#include "common/sheets/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/sheets/words.hpp"

namespace ttt::sheets {

Table::Table(const Sheet& sheet, const std::optional<Header>& found) : body(sheet.rows), headings(sheet.width()) {
  if (!found) return;
  header = &sheet.rows[found->index];
  above = body.first(found->index);
  body = body.subspan(found->index + 1);
  for (std::size_t column = 0; column < header->cells.size(); ++column)
    headings[column] = heading_in(header->cells[column]);
}

std::vector<std::size_t> Table::columns_headed(std::string_view text) const {
  const std::string key = key_of(text);
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string_view heading = heading_text(column);
    if (key.empty() ? heading == text : key_of(heading) == key) columns.push_back(column);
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

bool Table::is_from_canvas() const {
  const auto has = [&](std::string_view heading) { return !columns_headed(heading).empty(); };
  if (!has("ID")) return false;
  const bool has_points_row = !body.empty() && key_of(body.front().first_filled()) == "pointspossible";
  return has("SIS Login ID") || has("SIS User ID") || has_points_row;
}

std::span<const Row> sample_of(const Table& table) {
  constexpr std::size_t rows_sampled = 200;
  return table.body.first(std::min(table.body.size(), rows_sampled));
}

}  // namespace ttt::sheets
