#include "common/sheets/roster.hpp"

#include <fmt/core.h>

#include "common/sheets/encoding.hpp"
#include "common/sheets/name_checks.hpp"
#include "common/sheets/name_columns.hpp"
#include "common/sheets/pupil_rows.hpp"
#include "common/sheets/text_table.hpp"
#include "common/sheets/xlsx.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_rows_reported = 2'000;

struct OtherFormat {
  std::string_view start;
  std::string_view what;
};

constexpr auto other_formats = std::to_array<OtherFormat>({
    {"\xD0\xCF\x11\xE0", "an old Office file (.xls or .doc), or a workbook with a password"},
    {"%PDF", "a PDF"},
    {"{\\rtf", "rich text (.rtf)"},
    {"\x89PNG", "a picture"},
    {"\xFF\xD8\xFF", "a picture"},
    {"\x1F\x8B", "compressed with gzip"},
    {"<?xml", "XML"},
    {"<!DOCTYPE", "a web page"},
    {"<!doctype", "a web page"},
    {"<html", "a web page"},
    {"<HTML", "a web page"},
    {"<table", "a web page"},
    {"<meta", "a web page"},
});

Expected<Table, Remark> table_of_file(std::string_view bytes, const RosterHints& hints) {
  if (bytes.size() > roster_bytes) return too_large(roster_bytes >> 20U, "MiB");
  const std::vector<std::string_view> wanted = headings_in_list(hints.columns);
  if (bytes.starts_with("PK\x03\x04")) return table_of_workbook(bytes, wanted);

  const auto text = decode_text(bytes, hints.encoding);
  std::string_view content = text ? *text : bytes;
  content.remove_prefix(std::min(content.find_first_not_of(" \t\r\n"), content.size()));
  for (const auto& [start, what] : other_formats) {
    if (bytes.starts_with(start) || content.starts_with(start))
      return Remark{Cause::unreadable, fmt::format("The file is {}. Save the list as .xlsx, CSV or plain text.", what)};
  }
  if (!text) return text.error();
  if (const std::size_t zero = text->find('\0'); zero != std::string::npos) {
    return Remark{Cause::wrong_encoding,
                  fmt::format("There is a zero byte in line {}, so the file is UTF-16 or is not text.",
                              last_line_of(text->substr(0, zero)))};
  }
  return table_of_text(*text, wanted);
}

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

Roster read_roster(std::string_view bytes, const RosterHints& hints) {
  auto opened = table_of_file(bytes, hints);
  if (!opened) return {.problem = opened.error()};
  if (opened->body.empty()) return {.problem = Remark{Cause::unreadable, "The file holds no names."}};

  Roster roster{.table = std::move(*opened)};
  const Table& table = roster.table;
  if (table.notice) roster.notices.push_back(*table.notice);
  if (const Row* header = table.header.row; table.header.is_doubtful) {
    roster.notices.push_back(
        {Cause::assumption, fmt::format("Row {} was taken for the header: {}.", header->line, row_as_text(*header))});
  }

  const auto columns = hints.columns.empty() ? find_name_columns(table) : listed_name_columns(table, hints.columns);
  if (columns) {
    roster.chosen = columns->columns;
    if (columns->notice) roster.notices.push_back(*columns->notice);
  }
  roster.rows = read_pupil_rows(table, roster.chosen);
  roster.problem = columns ? problem_with_names(roster, !hints.columns.empty()) : columns.error();
  if (roster.problem) {
    roster.chosen.clear();
  } else {
    add_notices_about_names(roster);
  }
  return roster;
}

}  // namespace ttt::sheets
