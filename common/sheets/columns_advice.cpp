#include "common/sheets/columns_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_columns_in_a_message = 40;

// One column of whole names, or two of halves with the given name first.
std::vector<std::size_t> columns_for_example(const Table& table) {
  // A user name, such as "ivoss", starts in lower case.
  const auto is_proper_name = [](std::string_view text) {
    return looks_like_name(text) && text.size() > 1 && (text.front() < 'a' || text.front() > 'z');
  };
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < std::min(table.headings.size(), most_columns_in_a_message); ++column) {
    const Heading& heading = table.headings[column];
    if ((!heading.is_known() || heading.is_about_names()) && most_cells(table, column, is_proper_name))
      found.push_back(column);
  }
  if (found.empty()) return {0};
  if (found.size() == 1 || most_cells(table, found[0], is_several_words)) return {found[0]};
  if (table.headings[found[0]].holds == Holds::given_name || table.headings[found[1]].holds == Holds::surname)
    return {found[0], found[1]};
  return {found[1], found[0]};
}

// Whether the cell stands for its column alone, and can be typed between quotes in any shell.
bool can_name_its_column(const Row& row, std::string_view cell) {
  return has_letter(cell) && excerpt(cell) == cell && !cell.starts_with('-') &&
         cell.find_first_of(",\"$`\\!%") == std::string_view::npos &&
         std::ranges::count(row.cells, key_of(cell), key_of) == 1;
}

// By the cells of `headings` where there are any that will do, and otherwise by number.
std::string example_of(const std::vector<std::size_t>& columns, const Row* headings) {
  std::string list;
  for (const std::size_t column : columns) {
    const bool by_heading = headings != nullptr && can_name_its_column(*headings, headings->at(column));
    list += list.empty() ? "" : ",";
    list += by_heading ? std::string(headings->at(column)) : std::to_string(column + 1);
  }
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ','; };
  return std::ranges::all_of(list, is_plain) ? "--columns " + list : fmt::format(R"(--columns "{}")", list);
}

// Where no header was found, the first row that could still be one: it has no address, and no cell without a letter.
const Row* possible_header_of(const Table& table) {
  const auto first = std::ranges::find_if(table.body, [](const Row& row) { return row.filled() > 1; });
  if (first == table.body.end()) return nullptr;
  const auto is_data = [](const std::string& cell) {
    return looks_like_email(cell) || (has_digit(cell) && !has_letter(cell));
  };
  return std::ranges::any_of(first->cells, is_data) ? nullptr : &*first;
}

std::string advice_for(const Table& table) {
  const auto columns = columns_for_example(table);
  const std::string by_number = example_of(columns, nullptr);
  if (table.header != nullptr)
    return "Choose with --columns, by heading or by number, as in " + example_of(columns, table.header);
  const Row* doubtful = possible_header_of(table);
  if (doubtful == nullptr) return "Choose with --columns, by number, as in " + by_number;
  const std::string by_heading = example_of(columns, doubtful);
  return fmt::format("Choose with --columns. If row {} is a pupil, give numbers, as in {}. If it is the header, {}",
                     doubtful->line, by_number,
                     by_heading == by_number ? "delete it first" : "give its headings, as in " + by_heading);
}

}  // namespace

Complaint complaint_with_columns(const Table& table, std::string_view cause) {
  std::string found;
  const std::size_t count = table.headings.size();
  for (std::size_t column = 0; column < std::min(count, most_columns_in_a_message); ++column)
    found += (column == 0 ? "" : ", ") + table.label(column);
  if (count > most_columns_in_a_message) found += fmt::format(" and {} more", count - most_columns_in_a_message);
  return {fmt::format("{}. Its columns are {}. {}", cause, found, advice_for(table))};
}

}  // namespace ttt::sheets
