#include "common/sheets/name_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/sheets/not_pupils.hpp"
#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_columns_in_a_name = 16;

Remark unclear(std::string why = "It is not clear which columns hold the names.") {
  return {Cause::unclear_columns, std::move(why)};
}

// The columns that hold the first of these kinds that the table has. If there are several, they have the same rank.
Columns columns_holding(const Table& table, std::initializer_list<Holds> kinds) {
  const auto is_no_name = [](std::string_view text) { return !has_letter(text) || looks_like_email(text); };
  Columns best;
  for (const Holds kind : kinds) {
    for (std::size_t column = 0; column < table.width(); ++column) {
      const Heading& heading = table.headings[column];
      if (heading.holds != kind || table.filled[column] == 0) continue;
      if (kind == Holds::person && most_cells(table.body, column, is_no_name)) continue;
      if (!best.empty() && heading.rank < table.headings[best.front()].rank) best.clear();
      if (best.empty() || heading.rank == table.headings[best.front()].rank) best.push_back(column);
    }
    if (!best.empty()) break;
  }
  return best;
}

enum class Words : std::uint8_t { first, all };

// Whether, in most rows, one column has those words of another. "Ida Voss" has the first word of "Ida Marie".
bool includes_column(const Table& table, std::size_t whole, std::size_t part, Words wanted) {
  int balance = 0;
  for (const Row& row : first_rows(table.body)) {
    const auto all = words_of(row.at(whole));
    auto some = words_of(row.at(part));
    if (all.empty() || some.empty()) continue;
    if (wanted == Words::first) some.resize(1);
    const auto is_included = [&](const std::string& word) { return std::ranges::count(all, word) > 0; };
    balance += std::ranges::all_of(some, is_included) ? 1 : -1;
  }
  return balance > 0;
}

// GitHub Classroom's "identifier" is what the teacher listed, and its "name" is whatever a pupil's profile says.
Columns github_classroom_columns(const Table& table, std::size_t identifier, const Columns& profile_name) {
  const bool all_have_profiles = profile_name.size() == 1 && table.filled[profile_name.front()] == table.body.size();
  const bool lists_names = most_cells(table.body, identifier, looks_like_name);
  if (lists_names && (!all_have_profiles || most_cells(table.body, identifier, is_several_words))) return {identifier};
  return all_have_profiles ? profile_name : Columns{};
}

// The parts in order, or nothing if two columns claim to be the same part.
Columns joined(std::initializer_list<Columns> parts) {
  Columns all;
  for (const Columns& part : parts) {
    if (part.size() > 1) return {};
    if (!part.empty()) all.push_back(part.front());
  }
  return all;
}

// Nothing if the headings do not say.
Columns columns_by_headings(const Table& table) {
  using enum Holds;
  const auto holding = [&](auto... kinds) { return columns_holding(table, {kinds...}); };
  Columns first = holding(given_name);
  Columns last = holding(surname);
  const Columns either = holding(name);

  // "Nom de naissance" is filled only where it differs from "Nom".
  if (!first.empty() && !last.empty() && !either.empty() && 2 * table.filled[last[0]] <= table.filled[either[0]])
    last.clear();

  if (first.empty() || last.empty()) {
    if (holding(identifier).size() == 1 && !table.columns_headed("github_username").empty())
      return github_classroom_columns(table, holding(identifier).front(), either);
    const Columns half = first.empty() ? last : first;
    if (half.empty()) return joined({holding(full_name, name, surname_first, person, preferred_name)});
    if (const Columns whole = holding(full_name, surname_first); either.empty() && !whole.empty())
      return joined({whole});
    if (const Columns whole = holding(name, person);
        whole.size() == 1 && includes_column(table, whole[0], half[0], Words::first))
      return whole;

    // "Name" is the given name beside "Surname", and the surname beside "Vorname".
    if (first.empty()) {
      first = holding(name, preferred_name);
    } else {
      last = either;
    }
    if (first.empty() || last.empty()) return joined({half});
  }
  return joined({first, holding(surname_prefix), last, holding(second_surname)});
}

// A list of contacts has "Ida Voss" under "Pupil", and her mother under "Forename" and "Surname".
bool names_other_people(const Table& table, std::size_t column, const Columns& chosen) {
  if (std::ranges::count(chosen, column) > 0 || !most_cells(table.body, column, looks_like_name)) return false;
  // Initials show nothing, since "Vos, A.E. de" may well be called Mia.
  const auto has_initials = [](std::string_view text) {
    return std::ranges::count(words_of(text), 1U, &std::string::size) > 0;
  };
  const bool is_spelled_out =
      most_cells(table.body, column, is_several_words) && !most_cells(table.body, column, has_initials);
  const bool may_be_the_pupil = table.headings[column].holds == Holds::person || (chosen.size() > 1 && is_spelled_out);
  // One word is not enough, because a parent often has the pupil's surname.
  return may_be_the_pupil && !includes_column(table, column, chosen[0], Words::all);
}

// Whether a column with an unknown heading could hold the other half of the names.
bool may_have_other_half(const Table& table, std::size_t chosen) {
  // Several words do not make a whole name under every heading: "Ana María" under "Nombre" is a given name.
  static const Phrases headings_of_whole_names("name, names, Namen, naam, namn, navn, nafn, nimi, név");
  const Heading& heading = table.headings[chosen];
  const bool may_be_whole = heading.holds == Holds::name
                                ? headings_of_whole_names.has_a_word_of(table.heading_text(chosen))
                                : !heading.is_half_a_name();
  const bool seems_whole = may_be_whole && most_cells(table.body, chosen, is_several_words);
  const auto could_be_half = [](std::string_view text) { return text.size() > 1 && looks_like_name(text); };
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool shares_merged_heading = column == chosen + 1 && table.heading_text(column).empty();
    if (table.headings[column].is_known() || (seems_whole && !shares_merged_heading)) continue;
    if (most_cells(table.body, column, could_be_half)) return true;
  }
  return false;
}

// The columns in which the rows have something, apart from titles and totals.
std::set<std::size_t> columns_in_use(const Table& table) {
  std::set<std::size_t> used;
  for (const Row& row : table.body) {
    if (is_summary_or_note(row.first_filled())) continue;
    for (std::size_t column = 0; column < row.cells.size() && used.size() < 2; ++column) {
      if (!row.cells[column].empty()) used.insert(column);
    }
  }
  return used;
}

bool is_column_number(std::string_view item) { return item.find_first_not_of(digits) == std::string_view::npos; }

}  // namespace

Expected<NameColumns, Remark> find_name_columns(const Table& table) {
  if (!table.header || table.header.row->cells.size() == 1) {
    const auto used = columns_in_use(table);
    if (used.size() > 1) return unclear("The list has several columns, and no header says which hold the names.");
    if (!table.header) return NameColumns{{used.empty() ? 0 : *used.begin()}};
  }
  const Columns chosen = columns_by_headings(table);
  if (chosen.empty()) return unclear();
  for (const Holds kind : {Holds::full_name, Holds::surname_first, Holds::name, Holds::person}) {
    for (const std::size_t other : columns_holding(table, {kind})) {
      if (names_other_people(table, other, chosen))
        return unclear(fmt::format("Columns {} and {} seem to name different people.", table.label(other),
                                   table.label(chosen[0])));
    }
  }
  if (chosen.size() > 1) return NameColumns{chosen};

  const Heading& heading = table.headings[chosen[0]];
  const bool has_other_half = may_have_other_half(table, chosen[0]);
  if (has_other_half && heading.holds == Holds::surname) return unclear();
  if (!has_other_half && !(heading.is_half_a_name() && table.header.merit.filled_cells > 1)) return NameColumns{chosen};
  return NameColumns{
      chosen, Remark{Cause::partial_names,
                     fmt::format("The names are from column {} alone, and may not be whole.", table.label(chosen[0]))}};
}

Expected<NameColumns, Remark> listed_name_columns(const Table& table, std::string_view list) {
  const auto items = items_of(list);
  if (items.empty() || items.size() > most_columns_in_a_name)
    return unclear(fmt::format("A name is made of 1 to {} columns.", most_columns_in_a_name));

  NameColumns listed;
  for (const std::string_view item : items) {
    Columns matches = is_column_number(item) ? Columns{} : table.columns_headed(item);
    std::size_t number = 0;
    if (is_column_number(item)) std::from_chars(item.data(), item.data() + item.size(), number);
    if (number >= 1 && number <= table.width()) matches = {number - 1};
    if (matches.size() != 1)
      return unclear(
          fmt::format(R"(The list has {} column "{}".)", matches.empty() ? "no" : "more than one", excerpt(item)));
    if (std::ranges::count(listed.columns, matches[0]) > 0)
      return unclear(fmt::format("Column {} is chosen twice.", matches[0] + 1));
    listed.columns.push_back(matches[0]);
  }
  if (!table.header) {
    listed.notice = {Cause::possible_header,
                     fmt::format("No header was found, so row {} is read as a pupil.", table.body.front().line)};
  }
  return listed;
}

std::vector<std::string_view> headings_in_list(std::string_view list) {
  std::vector<std::string_view> headings = items_of(list);
  std::erase_if(headings, [](std::string_view item) { return is_column_number(item) || key_of(item).empty(); });
  headings.resize(std::min(headings.size(), most_columns_in_a_name));
  return headings;
}

}  // namespace ttt::sheets
