#include "tools/admin/roster_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "common/os/files.hpp"
#include "common/protocol/names.hpp"
#include "common/sheets/words.hpp"

namespace ttt::tools {
namespace {

// The columns for an example: one of whole names, or two of halves with the given name first.
sheets::Columns likely_columns(const sheets::Table& table) {
  // A user name, such as "ivoss", starts in lower case.
  const auto is_proper_name = [](std::string_view text) {
    return sheets::looks_like_name(text) && text.size() > 1 && (text.front() < 'a' || text.front() > 'z');
  };
  sheets::Columns found;
  for (std::size_t column = 0; column < table.width() && found.size() < 2; ++column) {
    const sheets::Heading& heading = table.headings[column];
    if ((!heading.is_known() || heading.is_about_names()) && most_cells(table.body, column, is_proper_name))
      found.push_back(column);
  }
  if (found.size() < 2 || most_cells(table.body, found[0], sheets::is_several_words))
    return {found.empty() ? 0 : found[0]};
  const bool is_in_order = table.headings[found[0]].holds == sheets::Holds::given_name ||
                           table.headings[found[1]].holds == sheets::Holds::surname;
  return is_in_order ? found : sheets::Columns{found[1], found[0]};
}

// Whether the text can be typed between quotes in any shell, as one item of --columns.
bool can_be_typed(std::string_view text) {
  return sheets::has_letter(text) && sheets::excerpt(text) == text && !text.starts_with('-') &&
         text.find_first_of(",\"$`\\!%") == std::string_view::npos;
}

// Where no header was found, numbers make the first full row a pupil, and its own cells make it the header.
std::string example_of_columns(const sheets::Table& table) {
  const auto first = std::ranges::find_if(table.body, [](const sheets::Row& row) { return row.filled() > 1; });
  const auto is_data = [](const std::string& cell) {
    return sheets::looks_like_email(cell) || (sheets::has_digit(cell) && !sheets::has_letter(cell));
  };
  const bool may_be_header = !table.header && first != table.body.end() && std::ranges::none_of(first->cells, is_data);
  std::string numbers;
  std::string headings;
  for (const std::size_t column : likely_columns(table)) {
    numbers += fmt::format(",{}", column + 1);
    if (may_be_header) headings += fmt::format(",{}", can_be_typed(first->at(column)) ? first->at(column) : "HEADING");
  }
  if (!may_be_header) return "Choose with --columns, by heading or by number, as in --columns " + numbers.substr(1);
  return fmt::format(R"(Choose with --columns. If row {} is a pupil, give numbers, as in --columns {}. )"
                     R"(If it is the header, give its headings, as in --columns "{}")",
                     first->line, numbers.substr(1), headings.substr(1));
}

}  // namespace

std::string with_advice(const sheets::Remark& remark, const sheets::Table& table) {
  switch (remark.cause) {
    case sheets::Cause::wrong_encoding:
      return remark.text +
             " Name the file's encoding with --encoding, such as windows-1252 for Western Europe, "
             "windows-1250 for Central Europe or utf-16le for UTF-16, or save the list as .xlsx.";
    case sheets::Cause::unclear_columns:
      return fmt::format("{} {} {}", remark.text, table.list_of_columns(), example_of_columns(table));
    case sheets::Cause::cut_name:
    case sheets::Cause::no_pupils:
    case sheets::Cause::partial_names: return remark.text + " To say which columns hold the names, use --columns.";
    case sheets::Cause::possible_header: return remark.text + " If it is the header, give its headings to --columns.";
    default: return remark.text;
  }
}

std::vector<std::string> read_roster_file(const RosterOptions& options) {
  const std::string bytes = os::read_file(options.file, sheets::roster_bytes + 1);
  const sheets::Roster roster = sheets::read_roster(bytes, {.columns = options.columns, .encoding = options.encoding});
  for (const sheets::Remark& notice : roster.notices) std::cerr << with_advice(notice, roster.table) << '\n';
  for (const std::string& sentence : roster.left_out_report()) std::cerr << sentence << '\n';
  if (roster.problem)
    throw std::runtime_error(printable(options.file) + ": " + with_advice(*roster.problem, roster.table));
  return roster.names();
}

}  // namespace ttt::tools
