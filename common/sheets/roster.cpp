#include "common/sheets/roster.hpp"

#include <fmt/core.h>

#include "common/sheets/text_table.hpp"
#include "common/sheets/name_columns.hpp"
#include "common/sheets/pupil_rows.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_rows_reported = 2'000;

std::string row_as_text(const Row& row) {
  std::string text;
  for (const std::string& cell : row.cells) {
    if (!cell.empty()) text += (text.empty() ? "" : " | ") + cell;
  }
  return excerpt(text, 100);
}

}  // namespace

std::vector<std::string> Roster::names() const {
  std::vector<std::string> kept;
  for (const RosterRow& each : rows) {
    if (!problem && !each.left_out) kept.push_back(each.name);
  }
  return kept;
}

std::vector<std::string> Roster::left_out_report() const {
  std::vector<std::string> report;
  std::size_t count = 0;
  for (const RosterRow& each : rows) {
    if (!each.left_out || ++count > most_rows_reported) continue;
    report.push_back(
        fmt::format("Row {} is left out, as {}: {}", each.row->line, *each.left_out, row_as_text(*each.row)));
  }
  if (count > report.size()) report.push_back(fmt::format("{} more rows are left out.", count - report.size()));
  return report;
}

Expected<Roster, Complaint> read_roster(std::string_view bytes, const RosterHints& hints) {
  if (bytes.size() > roster_bytes) return Complaint{fmt::format("it is larger than {} MiB", roster_bytes >> 20U)};
  auto file = open_list_file(bytes, hints.encoding, headings_in_list(hints.columns));
  if (!file) return file.error();
  const auto sheet = std::make_shared<const Sheet>(std::move(file->sheet));
  const Table table(*sheet, file->header);
  if (table.body.empty()) return Complaint{"it holds no names"};

  Roster roster{.sheet = sheet, .notices = file->notices};
  for (std::size_t column = 0; column < table.headings.size(); ++column)
    roster.headings.emplace_back(table.heading_text(column));
  if (file->header && !file->header->is_certain) {
    roster.notices.push_back(
        fmt::format("Row {} was taken for the header: {}", table.header->line, row_as_text(*table.header)));
  }

  const auto found = hints.columns.empty() ? find_name_columns(table) : listed_name_columns(table, hints.columns);
  if (!found) {
    roster.rows = read_pupil_rows(table, {});
    roster.problem = found.error().text;
    return roster;
  }
  if (found->notice) roster.notices.push_back(*found->notice);
  roster.rows = read_pupil_rows(table, found->columns);
  if (auto problem = problem_with_pupils(table, found->columns, roster.rows, !hints.columns.empty())) {
    roster.problem = std::move(problem);
    return roster;
  }
  for (std::string& notice : notices_about_pupils(table, found->columns, roster.rows))
    roster.notices.push_back(std::move(notice));
  if (roster.names().empty()) {
    roster.problem = "it holds no names: every row is left out. If they are in other columns, choose with --columns";
  } else {
    roster.chosen = found->columns;
  }
  return roster;
}

}  // namespace ttt::sheets
