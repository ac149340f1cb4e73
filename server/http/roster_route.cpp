#include "server/http/roster_route.hpp"

#include <algorithm>

#include "common/protocol/json_writer.hpp"
#include "common/sheets/encoding_choices.hpp"
#include "common/sheets/roster.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t most_preview_rows = 2'000;
constexpr std::size_t most_preview_columns = 100;
constexpr std::size_t preview_bytes_for_cells = std::size_t{1} << 20U;

struct RosterNames {
  std::vector<std::string> names;
  std::optional<std::vector<std::string>> notices;

  static void fields(auto& self, auto& field) {
    field("names", self.names);
    field("notices", self.notices);
  }
};

struct PreviewColumn {
  std::size_t number = 0;
  std::string heading;

  static void fields(auto& self, auto& field) {
    field("number", self.number);
    field("heading", self.heading);
  }
};

struct PreviewRow : sheets::RosterRow {
  std::vector<std::string> cells;

  static void fields(auto& self, auto& field) {
    field("line", self.row->line);
    field("cells", self.cells);
    field("name", self.name);
    field("left_out", self.left_out, OrNull{});
  }
};

struct RosterPreview : RosterNames {
  std::vector<sheets::Cause> notice_causes;
  std::vector<PreviewColumn> columns;
  std::vector<std::size_t> chosen;
  std::vector<PreviewRow> rows;
  std::optional<std::string> problem;
  std::optional<sheets::Cause> cause;
  std::optional<std::vector<sheets::EncodingChoice>> encodings;

  static void fields(auto& self, auto& field) {
    RosterNames::fields(self, field);
    field("notice_causes", self.notice_causes);
    field("columns", self.columns);
    field("chosen", self.chosen);
    field("rows", self.rows);
    field("problem", self.problem, OrNull{});
    field("cause", self.cause);
    field("encodings", self.encodings);
  }
};

// Each row has an equal share of the bytes, and shows the cells that fit in it.
PreviewRow preview_of_row(const sheets::RosterRow& read, std::size_t row_count) {
  PreviewRow shown{read};
  std::size_t bytes = 0;
  for (const std::string& cell : read.row->cells) {
    if (shown.cells.size() == most_preview_columns || bytes > preview_bytes_for_cells / row_count) break;
    bytes += shown.cells.emplace_back(sheets::excerpt(cell)).size();
  }
  return shown;
}

std::string preview_of_roster(sheets::Roster roster, std::string_view bytes) {
  // The page makes its list from the rows, so it must not be given some of them as if they were all.
  if (roster.rows.size() > most_preview_rows) {
    roster.problem = sheets::too_large(most_preview_rows, "rows");
    roster.rows.resize(most_preview_rows);
    roster.chosen.clear();
  }
  RosterPreview preview{{.names = roster.names(), .notices = std::vector<std::string>()}};
  for (const auto& [cause, text] : roster.notices) {
    preview.notices->push_back(text);
    preview.notice_causes.push_back(cause);
  }
  for (std::size_t column = 0; column < roster.table.width(); ++column) {
    if (column < most_preview_columns || std::ranges::count(roster.chosen, column) > 0)
      preview.columns.push_back({.number = column + 1, .heading = sheets::excerpt(roster.table.heading_text(column))});
  }
  for (const std::size_t column : roster.chosen) preview.chosen.push_back(column + 1);
  for (const sheets::RosterRow& row : roster.rows) preview.rows.push_back(preview_of_row(row, roster.rows.size()));
  if (roster.problem) {
    preview.problem = roster.problem->text;
    preview.cause = roster.problem->cause;
  }
  if (preview.cause == sheets::Cause::wrong_encoding) preview.encodings = sheets::encoding_choices(bytes);
  return json_of(preview);
}

WebResponse refusal_of_roster(const sheets::Roster& roster) {
  auto [cause, text] = *roster.problem;
  if (cause == sheets::Cause::wrong_encoding)
    text += " Name the file's encoding, as in ?encoding=windows-1252, or save the list as .xlsx.";
  if (cause == sheets::Cause::unclear_columns)
    text += ' ' + roster.table.list_of_columns() + " Choose among them with `columns` in the query.";
  return refusal(422, text).with("Cause", std::string(word(cause)));
}

}  // namespace

WebResponse post_roster(const WebRequest& request) {
  auto roster = sheets::read_roster(
      request.body, {.columns = request.parameter("columns"), .encoding = request.parameter("encoding")});
  const bool can_be_shown = !roster.rows.empty() || roster.problem->cause == sheets::Cause::wrong_encoding;
  if (request.parameter("preview") == "1" && can_be_shown)
    return respond(200, "application/json", preview_of_roster(std::move(roster), request.body));
  if (roster.problem) return refusal_of_roster(roster);

  RosterNames answer{.names = roster.names()};
  std::vector<std::string> notices;
  for (const sheets::Remark& notice : roster.notices) notices.push_back(notice.text);
  for (const std::string& sentence : roster.left_out_report()) notices.push_back(sentence);
  if (!notices.empty()) answer.notices = notices;
  return respond(200, "application/json", json_of(answer));
}

}  // namespace ttt::server
