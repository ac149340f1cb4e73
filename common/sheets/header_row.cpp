#include "common/sheets/header_row.hpp"

#include <algorithm>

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

// Whether it has a heading for names that no pupil's row could hold, or two that one could, as in "First,Last".
bool surely_heads_names(const Row& row) {
  std::set<Holds> parts_of_names;
  for (const std::string& cell : row.cells) {
    const Heading heading = heading_in(cell);
    if (!heading.is_about_names()) continue;
    if (!heading.may_be_a_pupil && !heading.may_be_a_role) return true;
    if (heading.holds != Holds::person) parts_of_names.insert(heading.holds);
  }
  return parts_of_names.size() > 1;
}

// Counts the rows right above this one that could be pupils: they have no gap between them, and look like no title.
std::size_t pupil_like_rows_above(const Sheet& sheet, const Row& row) {
  const Row* top = &row;
  for (; top != sheet.data(); --top) {
    const Row& above = *(top - 1);
    const std::string_view text = above.first_filled();
    const bool is_title = is_summary_or_note(text) || (above.filled() == 1 && (row.filled() > 1 || has_digit(text)));
    if (is_title || above.line + 1 != top->line) break;
  }
  return static_cast<std::size_t>(&row - top);
}

std::span<const Row> rows_below(const Sheet& sheet, const Row& row) {
  return first_rows({&row + 1, sheet.data() + sheet.size()}, rows_compared_with_a_header);
}

// "Player,Lab 1" above "Ida,9" has a label above numbers. "Player,Omar" above "Voss,Ida" does not.
bool has_a_label_above_numbers(const Row& row, std::span<const Row> below) {
  const auto is_number = [](std::string_view text) { return !has_letter(text); };
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (has_letter(row.cells[column]) && most_cells(below, column, is_number)) return true;
  }
  return false;
}

// Whether a word such as "Student" or "Player" is a heading here, and is not somebody's role or name.
bool heads_the_names_below(const Row& row, std::span<const Row> below, bool starts_list) {
  const auto is_whole_name = [](std::string_view text) { return looks_like_name(text) && words_of(text).size() > 1; };
  const auto is_role = [](std::string_view text) {
    return heading_in(text).may_be_a_role || is_staff_or_gone(text) || is_job(text);
  };
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const Heading heading = heading_in(row.cells[column]);
    if (!heading.is_about_names() || most_cells(below, column, is_role)) continue;
    const bool comes_first = starts_list && row.cells[column] == row.first_filled();
    const bool has_whole_names = most_cells(below, column, is_whole_name);
    if (!heading.may_be_a_pupil && (comes_first || has_whole_names)) return true;
    if (comes_first && (has_whole_names || has_a_label_above_numbers(row, below))) return true;
  }
  return false;
}

Header as_header_of_known_words(const Sheet& sheet, const Row& row) {
  const HeaderMerit merit = merit_of(row);
  if (merit.known_headings == 0 || std::ranges::any_of(row.cells, looks_like_email)) return {};
  const std::size_t pupils_above = pupil_like_rows_above(sheet, row);
  const bool is_sorted_in_among_names = merit.filled_cells == 1 && pupils_above > 2;
  if (is_sorted_in_among_names) return {};
  if (is_certainly_a_header(row))
    return {.row = &row, .merit = merit, .is_doubtful = pupils_above > 0 && !surely_heads_names(row)};

  const Header doubtful{.row = &row, .merit = merit, .is_doubtful = true};
  if (heads_the_names_below(row, rows_below(sheet, row), pupils_above == 0)) return doubtful;
  if (pupils_above > 0) return {};
  if (merit.filled_cells == 1) return merit.name_headings > 0 || &row == sheet.data() ? doubtful : Header{};
  return merit.name_headings == 0 && std::ranges::none_of(row.cells, has_digit) ? doubtful : Header{};
}

// "ACCT,SNUM,LAST" above "q1w2,11100011,Voss" is a header in any language, since it has words where every row below
// has a number or an address. One such column is not enough by itself: the first pupil's mark may be "absent".
bool has_words_above_data(const Row& header, std::span<const Row> below) {
  std::set<std::string_view> seen;
  std::size_t data_columns = 0;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string& cell = header.cells[column];
    if (cell.empty()) continue;
    if (!looks_like_name(cell) || !seen.insert(cell).second) return false;
    const auto is_filled = [&](const Row& row) { return !row.at(column).empty(); };
    const auto is_data = [&](const Row& row) { return has_digit(row.at(column)) || looks_like_email(row.at(column)); };
    const auto filled = std::ranges::count_if(below, is_filled);
    if (filled > 1 && std::ranges::count_if(below, is_data) == filled) ++data_columns;
  }
  return data_columns >= (merit_of(header).known_headings > 0 ? 1U : 2U);
}

}  // namespace

bool is_certainly_a_header(const Row& row) {
  const HeaderMerit merit = merit_of(row);
  const std::size_t other_headings = merit.known_headings - merit.name_headings;
  return surely_heads_names(row) || other_headings >= (merit.name_headings > 0 ? 1U : 2U);
}

Header find_header(const Sheet& sheet, const std::vector<std::string_view>& wanted) {
  Header best;
  Header of_unknown_words;
  std::size_t fullest = 1;
  for (const Row& row : first_rows(sheet, rows_that_may_be_a_header)) {
    Header header = as_header_of_known_words(sheet, row);
    const auto is_in_row = [&](std::string_view heading) {
      return std::ranges::count(row.cells, key_of(heading), key_of) > 0;
    };
    if (!wanted.empty() && std::ranges::all_of(wanted, is_in_row)) {
      header = {.row = &row, .merit = merit_of(row)};
      header.merit.name_headings += 100;  // It outweighs any row without them.
    }
    const bool has_good_header = best.merit.name_headings > 0 && best.merit.filled_cells > 1;
    if (header.merit > best.merit && !(has_good_header && header.is_doubtful)) best = header;

    // Only titles come before a header, so it is fuller than all the rows above it.
    if (!of_unknown_words && row.filled() > fullest && has_words_above_data(row, rows_below(sheet, row)))
      of_unknown_words = {.row = &row, .merit = merit_of(row), .is_doubtful = true};
    fullest = std::max(fullest, row.filled());
  }
  return best ? best : of_unknown_words;
}

}  // namespace ttt::sheets
