#include "server/http/roster_route.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "common/sheets/encoding_choices.hpp"
#include "common/sheets/roster.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t most_preview_rows = 2'000;
constexpr std::size_t most_preview_columns = 100;
constexpr std::size_t preview_bytes_for_cells = std::size_t{1} << 20U;

nlohmann::json text_or_null(const std::optional<std::string>& text) {
  return text ? nlohmann::json(*text) : nlohmann::json();
}

// Each row has an equal share of the bytes, and shows the cells that fit in it.
nlohmann::json preview_rows(std::span<const sheets::RosterRow> rows) {
  auto shown = nlohmann::json::array();
  for (const auto& [row, name, left_out] : rows) {
    std::vector<std::string> cells;
    std::size_t bytes = 0;
    for (const std::string& cell : row->cells) {
      if (cells.size() == most_preview_columns || bytes > preview_bytes_for_cells / rows.size()) break;
      bytes += cells.emplace_back(sheets::excerpt(cell)).size();
    }
    shown.push_back({{"line", row->line}, {"cells", cells}, {"name", name}, {"left_out", text_or_null(left_out)}});
  }
  return shown;
}

nlohmann::json roster_preview(sheets::Roster roster) {
  // The page makes its list from the rows, so it must not be given some of them as if they were all.
  if (roster.rows.size() > most_preview_rows) {
    roster.problem =
        fmt::format("it has more than {} rows. Copy the class's rows into a file of their own", most_preview_rows);
    roster.rows.resize(most_preview_rows);
    roster.chosen.clear();
  }
  auto columns = nlohmann::json::array();
  for (std::size_t column = 0; column < roster.headings.size(); ++column) {
    if (column < most_preview_columns || std::ranges::count(roster.chosen, column) > 0)
      columns.push_back({{"number", column + 1}, {"heading", sheets::excerpt(roster.headings[column])}});
  }
  auto chosen = nlohmann::json::array();
  for (const std::size_t column : roster.chosen) chosen.push_back(column + 1);
  return {{"names", roster.names()},           {"columns", columns},        {"chosen", chosen},
          {"rows", preview_rows(roster.rows)}, {"notices", roster.notices}, {"problem", text_or_null(roster.problem)}};
}

// It has no rows, but the ways in which the file could be read.
nlohmann::json preview_of_encodings(std::string_view bytes, const sheets::Complaint& complaint) {
  nlohmann::json preview = roster_preview({.problem = complaint.text});
  preview["encodings"] = nlohmann::json::array();
  for (const auto& [encoding, label, names] : sheets::encoding_choices(bytes))
    preview["encodings"].push_back({{"encoding", encoding}, {"label", label}, {"names", names}});
  return preview;
}

nlohmann::json roster_names(const sheets::Roster& roster) {
  nlohmann::json answer{{"names", roster.names()}};
  std::vector<std::string> notices = roster.notices;
  std::ranges::move(roster.left_out_report(), std::back_inserter(notices));
  if (!notices.empty()) answer["notices"] = notices;
  return answer;
}

}  // namespace

WebResponse post_roster(const WebRequest& request) {
  auto roster = sheets::read_roster(request.body, {request.parameter("columns"), request.parameter("encoding")});
  const bool preview = request.parameter("preview") == "1";
  if (!roster && preview && roster.error().needs_encoding)
    return respond(200, "application/json", preview_of_encodings(request.body, roster.error()).dump());
  if (!roster) return refusal(422, roster.error().text);
  if (!preview && roster->problem) return refusal(422, *roster->problem);
  const nlohmann::json answer = preview ? roster_preview(std::move(*roster)) : roster_names(*roster);
  return respond(200, "application/json", answer.dump());
}

}  // namespace ttt::server
