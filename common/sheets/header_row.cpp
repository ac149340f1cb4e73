#include "common/sheets/header_row.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "common/sheets/headings.hpp"
#include "common/sheets/not_pupils.hpp"
#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t rows_that_may_be_a_header = 40;
constexpr std::size_t rows_compared_with_a_header = 10;

HeaderMerit merit_of(const Row& row) {
  HeaderMerit merit{.filled_cells = row.filled()};
  for (const std::string& cell : row.cells) {
    const Heading heading = heading_in(cell);
    if (heading.is_about_names()) ++merit.name_headings;
    if (heading.is_known()) ++merit.known_headings;
  }
  return merit;
}

bool is_doubtful(const Heading& heading) { return heading.may_be_a_pupil || heading.may_be_a_role; }

// A heading for names that no pupil's row could hold, or two doubtful ones together, as in "First,Last".
bool surely_heads_names(const Row& row) {
  std::set<Holds> parts_of_names;
  for (const std::string& cell : row.cells) {
    const Heading heading = heading_in(cell);
    if (!heading.is_about_names()) continue;
    if (!is_doubtful(heading)) return true;
    if (heading.holds != Holds::person) parts_of_names.insert(heading.holds);
  }
  return parts_of_names.size() > 1;
}

// The rows right above this one that could be pupils of the same list: with no gap between, and no look of a title.
std::size_t pupil_like_rows_above(const Sheet& sheet, std::size_t index) {
  const std::size_t filled = sheet.rows[index].filled();
  std::size_t count = 0;
  for (; index > 0; --index, ++count) {
    const Row& above = sheet.rows[index - 1];
    const std::string_view text = above.first_filled();
    const bool is_title = is_summary_or_note(text) || (above.filled() == 1 && (filled > 1 || has_digit(text)));
    if (is_title || above.line + 1 != sheet.rows[index].line) break;
  }
  return count;
}

// Whether most of the next few rows pass the test in this column.
bool most_below(const Sheet& sheet, std::size_t index, std::size_t column, const auto& test) {
  auto below = std::span(sheet.rows).subspan(index + 1);
  below = below.first(std::min(below.size(), rows_compared_with_a_header));
  return 2 * std::ranges::count_if(below, [&](const Row& row) { return test(row.at(column)); }) > std::ssize(below);
}

// "Student" above "Ida Voss". A word that is also a surname counts only at the start of the first row of the list.
bool heads_whole_names(const Sheet& sheet, std::size_t index) {
  const Row& row = sheet.rows[index];
  const auto is_whole_name = [](std::string_view text) { return looks_like_name(text) && words_of(text).size() > 1; };
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const Heading heading = heading_in(row.cells[column]);
    if (!heading.is_about_names() || !most_below(sheet, index, column, is_whole_name)) continue;
    if (!heading.may_be_a_pupil) return true;
    if (row.cells[column] == row.first_filled() && pupil_like_rows_above(sheet, index) == 0) return true;
  }
  return false;
}

// "Pupil,House", unless the first column is one of roles.
bool starts_with_word_for_pupil(const Sheet& sheet, std::size_t index) {
  const auto is_role = [](std::string_view text) {
    return heading_in(text).may_be_a_role || is_staff_or_gone(text) || is_job(text);
  };
  const Heading first = heading_in(sheet.rows[index].at(0));
  return first.may_be_a_role && !first.may_be_a_pupil && !most_below(sheet, index, 0, is_role);
}

// "Player,Lab 1" above "Ida,9" has words where the rows below have none. "Omar,Player" above "Ida,Voss" does not.
bool differs_from_rows_below(const Sheet& sheet, std::size_t index) {
  const Row& row = sheet.rows[index];
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    const auto is_same = [&](std::string_view text) { return text == cell; };
    const auto is_of_another_kind = [&](std::string_view text) {
      return looks_like_name(cell) ? !looks_like_name(text) : has_letter(cell) && !has_letter(text);
    };
    if (cell.empty()) continue;
    if (most_below(sheet, index, column, is_same)) return false;
    if (!heading_in(cell).is_known() && !most_below(sheet, index, column, is_of_another_kind)) return false;
  }
  return true;
}

std::optional<Header> as_header(const Sheet& sheet, std::size_t index) {
  const Row& row = sheet.rows[index];
  const HeaderMerit merit = merit_of(row);
  if (merit.known_headings == 0 || std::ranges::any_of(row.cells, looks_like_email)) return std::nullopt;
  const std::size_t pupils_above = pupil_like_rows_above(sheet, index);
  const bool sorted_in_among_names = merit.filled_cells == 1 && pupils_above > 2;
  if (sorted_in_among_names) return std::nullopt;
  if (surely_heads_names(row)) return Header{index, merit};
  if (is_certainly_a_header(row)) return Header{index, merit, pupils_above == 0};

  const Header doubtful{index, merit, false};
  if (heads_whole_names(sheet, index)) return doubtful;
  if (pupils_above > 0) return std::nullopt;
  if (merit.name_headings > 0) {
    if (merit.filled_cells == 1 || starts_with_word_for_pupil(sheet, index) || differs_from_rows_below(sheet, index))
      return doubtful;
  } else if (merit.filled_cells > 1 ? std::ranges::none_of(row.cells, has_digit) : index == 0) {
    return doubtful;
  }
  return std::nullopt;
}

// "ACCT,SNUM,LAST" above "q1w2,11100011,Voss" is a header in any language, since it has words where every row below
// has a number or an address. One such column is not enough by itself: the first pupil's mark may be "absent".
std::optional<Header> as_header_of_unknown_words(const Sheet& sheet, std::size_t index) {
  const Row& header = sheet.rows[index];
  auto below = std::span(sheet.rows).subspan(index + 1);
  below = below.first(std::min(below.size(), rows_compared_with_a_header));

  std::set<std::string_view> words;
  std::size_t unlike_columns = 0;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string& cell = header.cells[column];
    if (cell.empty()) continue;
    if (!looks_like_name(cell) || !words.insert(cell).second) return std::nullopt;
    const auto is_filled = [&](const Row& row) { return !row.at(column).empty(); };
    const auto is_data = [&](const Row& row) { return has_digit(row.at(column)) || looks_like_email(row.at(column)); };
    const auto filled = std::ranges::count_if(below, is_filled);
    if (filled > 1 && std::ranges::count_if(below, is_data) == filled) ++unlike_columns;
  }
  const HeaderMerit merit = merit_of(header);
  if (unlike_columns < (merit.known_headings > 0 ? 1U : 2U)) return std::nullopt;
  return Header{index, merit, false};
}

// Only a row that is fuller than all above it is tried, since what comes before a header is titles.
std::optional<Header> header_of_unknown_words(const Sheet& sheet) {
  std::size_t fullest = 1;
  for (std::size_t index = 0; index < std::min(sheet.rows.size(), rows_that_may_be_a_header); ++index) {
    const Row& row = sheet.rows[index];
    if (row.filled() <= fullest) continue;
    if (const auto header = as_header_of_unknown_words(sheet, index)) return header;
    fullest = row.filled();
  }
  return std::nullopt;
}

bool has_all_headings(const Row& row, const std::vector<std::string>& wanted) {
  return std::ranges::all_of(wanted, [&](const std::string& heading) {
    return std::ranges::find(row.cells, key_of(heading), key_of) != row.cells.end();
  });
}

}  // namespace

bool is_certainly_a_header(const Row& row) {
  const HeaderMerit merit = merit_of(row);
  const std::size_t other_headings = merit.known_headings - merit.name_headings;
  return surely_heads_names(row) || other_headings >= (merit.name_headings > 0 ? 1U : 2U);
}

std::optional<Header> find_header(const Sheet& sheet, const std::vector<std::string>& wanted) {
  std::optional<Header> best;
  for (std::size_t index = 0; index < std::min(sheet.rows.size(), rows_that_may_be_a_header); ++index) {
    const Row& row = sheet.rows[index];
    auto header = as_header(sheet, index);
    if (!wanted.empty() && has_all_headings(row, wanted)) {
      header = Header{index, merit_of(row)};
      header->merit.name_headings += 100;  // It outweighs any row without them.
    }
    const bool has_good_header = best && best->merit.name_headings > 0 && best->merit.filled_cells > 1;
    if (!header || (has_good_header && !header->is_certain)) continue;
    if (!best || header->merit > best->merit) best = header;
  }
  return best ? best : header_of_unknown_words(sheet);
}

}  // namespace ttt::sheets
