#include "common/sheets/name_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "common/protocol/names.hpp"
#include "common/sheets/columns_advice.hpp"
#include "common/sheets/not_pupils.hpp"
#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

using Columns = std::vector<std::size_t>;

constexpr std::size_t most_columns_in_a_name = 16;

Complaint unclear_columns(const Table& table) {
  return complaint_with_columns(table, table.header != nullptr
                                           ? "it is not clear which columns hold the names"
                                           : "it has several columns, and no header says which hold the names");
}

// For each kind of name, the columns of the best rank that are not empty.
std::map<Holds, Columns> candidates_in(const Table& table) {
  std::map<Holds, Columns> candidates;
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const Heading& heading = table.headings[column];
    if (!heading.is_about_names() && heading.holds != Holds::identifier) continue;
    if (std::ranges::all_of(table.body, [&](const Row& row) { return row.at(column).empty(); })) continue;
    const auto is_no_name = [](std::string_view text) { return !has_letter(text) || looks_like_email(text); };
    if (heading.holds == Holds::person && most_cells(table, column, is_no_name)) continue;
    Columns& same = candidates[heading.holds];
    if (!same.empty() && heading.rank < table.headings[same.front()].rank) same.clear();
    if (same.empty() || heading.rank == table.headings[same.front()].rank) same.push_back(column);
  }
  return candidates;
}

// Whether one column has whole names, of which the other repeats a part: "Ida Voss" beside "Ida".
bool includes_column(const Table& table, std::size_t whole, std::size_t part) {
  int balance = 0;
  for (const Row& row : sample_of(table)) {
    const auto all = words_of(row.at(whole));
    const auto some = words_of(row.at(part));
    if (all.empty() || some.empty()) continue;
    balance += all.size() > some.size() && std::ranges::find(all, some.front()) != all.end() ? 1 : -1;
  }
  return balance > 0;
}

// Several words are not enough: "Ana María" under "Nombre" is a given name.
bool has_whole_names(const Table& table, std::size_t column) {
  static const Phrases headings_of_whole_names("name, names, Namen, naam, namn, navn, nafn, nimi, név");
  const Holds holds = table.headings[column].holds;
  if (holds == Holds::given_name || holds == Holds::surname) return false;
  const auto is_for_whole_names = [](const std::string& word) { return headings_of_whole_names.has_key(word); };
  if (holds == Holds::name && std::ranges::none_of(words_of(table.heading_text(column)), is_for_whole_names))
    return false;
  return most_cells(table, column, is_several_words);
}

// A column with an unknown heading that could be the other half of the names.
std::optional<std::size_t> possible_other_half(const Table& table, std::size_t chosen) {
  const bool seems_whole = has_whole_names(table, chosen);
  const auto could_be_half = [](std::string_view text) { return text.size() > 1 && looks_like_name(text); };
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    if (column == chosen || table.headings[column].is_known()) continue;
    const bool shares_merged_heading = column == chosen + 1 && table.heading_text(column).empty();
    if (seems_whole && !shares_merged_heading) continue;
    if (most_cells(table, column, could_be_half)) return column;
  }
  return std::nullopt;
}

Expected<NameColumns, Complaint> one_column_of(const Table& table, const Columns& candidates) {
  if (candidates.size() != 1) return unclear_columns(table);
  const std::size_t column = candidates.front();
  const auto other = possible_other_half(table, column);
  const Holds holds = table.headings[column].holds;
  if (!other && (holds == Holds::given_name || holds == Holds::surname) && table.header->filled() > 1) {
    return NameColumns{{column},
                       fmt::format("Only column {} has names, so they are not whole. To add another, choose "
                                   "with --columns.",
                                   table.label(column))};
  }
  if (!other) return NameColumns{{column}};
  if (holds == Holds::surname) return unclear_columns(table);
  return NameColumns{{column},
                     fmt::format("The names are from column {} alone. If {} is part of them, choose with --columns.",
                                 table.label(column), table.label(*other))};
}

// GitHub Classroom's "identifier" is what the teacher listed, and its "name" is whatever a pupil's profile says.
Expected<NameColumns, Complaint> github_classroom_columns(const Table& table, std::size_t identifier,
                                                          const Columns& profile_name) {
  const bool all_have_profiles = profile_name.size() == 1 && std::ranges::none_of(table.body, [&](const Row& row) {
                                   return row.at(profile_name.front()).empty();
                                 });
  if (most_cells(table, identifier, looks_like_name) &&
      (!all_have_profiles || most_cells(table, identifier, is_several_words))) {
    return NameColumns{{identifier}};
  }
  if (all_have_profiles) return NameColumns{profile_name};
  return unclear_columns(table);
}

// With no header, a list is clear only if each row has one cell.
Expected<NameColumns, Complaint> columns_without_header(const Table& table) {
  std::set<std::size_t> used;
  for (const Row& row : table.body) {
    if (is_summary_or_note(row.first_filled())) continue;
    if (row.filled() > 1) return unclear_columns(table);
    used.insert(row.cells.size() - 1);
  }
  if (used.size() > most_columns_in_a_name) return unclear_columns(table);
  return NameColumns{used.empty() ? Columns{0} : Columns(used.begin(), used.end())};
}

std::vector<std::string_view> items_of_list(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty() && items.size() <= most_columns_in_a_name) {
    const std::string_view item = list.substr(0, list.find(','));
    if (!trimmed(item).empty()) items.push_back(trimmed(item));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
  return items;
}

std::optional<std::size_t> column_number_in(std::string_view item) {
  std::size_t number = 0;
  if (item.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  std::from_chars(item.data(), item.data() + item.size(), number);
  return number;
}

// Whether one column is empty in at least half of the rows that fill the other.
bool is_mostly_empty_beside(const Table& table, std::size_t sparse, std::size_t other) {
  int balance = 0;
  for (const Row& row : sample_of(table)) {
    if (!row.at(other).empty()) balance += row.at(sparse).empty() ? 1 : -1;
  }
  return balance >= 0;
}

// A text with no spaces, such as "VossIda" or a Chinese name, may have them anywhere inside it.
bool has_all_words_of(std::string_view text, std::string_view part) {
  const auto words = words_of(text);
  return std::ranges::all_of(words_of(part), [&](const std::string& word) {
    return words.size() == 1 ? words.front().find(word) != std::string::npos
                             : std::ranges::find(words, word) != words.end();
  });
}

// Whether a column names other people than the chosen ones do: "Ida Voss" beside "Eva" and "Voss", her mother.
bool names_other_people(const Table& table, std::size_t column, const Columns& chosen) {
  const auto is_initial = [](const std::string& word) { return word.size() == 1; };
  std::size_t same = 0;
  std::size_t different = 0;
  for (const Row& row : sample_of(table)) {
    const std::string_view other = row.at(column);
    const std::string_view first_part = row.at(chosen.front());
    if (first_part.empty() || !looks_like_name(other)) continue;
    // "Vos, A.E. de" may well be called Mia.
    if (table.headings[column].holds != Holds::person && std::ranges::any_of(words_of(other), is_initial)) continue;
    std::string name;
    for (const std::size_t part : chosen) name.append(row.at(part)).append(" ");
    ++(has_all_words_of(other, first_part) || has_all_words_of(name, other) ? same : different);
  }
  return different > 0 && different >= same;
}

// A list of contacts has the pupil in one column, and a parent under headings such as "Forename" and "Surname".
std::optional<std::size_t> rival_column(const Table& table, const Columns& chosen) {
  for (const auto& [holds, columns] : candidates_in(table)) {
    const bool may_be_whole = holds == Holds::full_name || holds == Holds::surname_first || holds == Holds::name;
    for (const std::size_t column : columns) {
      if (std::ranges::find(chosen, column) != chosen.end()) continue;
      const bool may_be_the_pupil =
          holds == Holds::person || (may_be_whole && chosen.size() > 1 && most_cells(table, column, is_several_words));
      if (may_be_the_pupil && names_other_people(table, column, chosen)) return column;
    }
  }
  return std::nullopt;
}

Expected<NameColumns, Complaint> columns_by_headings(const Table& table) {
  const auto has_several_cells = [](const Row& row) {
    return row.filled() > 1 && !is_summary_or_note(row.first_filled());
  };
  if (table.header->cells.size() == 1 && std::ranges::any_of(table.body, has_several_cells))
    return unclear_columns(table);

  auto found = candidates_in(table);
  const auto first_found = [&](std::initializer_list<Holds> kinds) {
    for (const Holds kind : kinds) {
      if (!found[kind].empty()) return found[kind];
    }
    return Columns{};
  };
  Columns given = found[Holds::given_name];
  Columns surname = found[Holds::surname];

  // "Nom de naissance" is filled only where it differs from "Nom".
  if (given.size() == 1 && surname.size() == 1 && found[Holds::name].size() == 1 &&
      is_mostly_empty_beside(table, surname.front(), found[Holds::name].front())) {
    surname.clear();
  }

  if (given.empty() || surname.empty()) {
    if (found[Holds::identifier].size() == 1 && !table.columns_headed("github_username").empty())
      return github_classroom_columns(table, found[Holds::identifier].front(), found[Holds::name]);

    // "Name" is the surname beside "Vorname", and the given name beside "Surname", unless it holds both halves.
    const Columns half = given.empty() ? surname : given;
    const Columns& name = found[Holds::name];
    const Columns& person = found[Holds::person];
    if (half.empty())
      return one_column_of(table, first_found({Holds::full_name, Holds::name, Holds::surname_first, Holds::person,
                                               Holds::preferred_name}));
    if (half.size() > 1 || name.size() > 1) return unclear_columns(table);
    if (name.size() == 1 && includes_column(table, name.front(), half.front())) return NameColumns{name};
    if (name.empty()) {
      const Columns whole = first_found({Holds::full_name, Holds::surname_first});
      if (!whole.empty()) return one_column_of(table, whole);
      if (person.size() == 1 && includes_column(table, person.front(), half.front())) return NameColumns{person};
    }
    const Columns other_half =
        given.empty() ? first_found({Holds::name, Holds::preferred_name, Holds::person}) : Columns(name);
    if (other_half.empty()) return one_column_of(table, half);
    if (other_half == person && has_whole_names(table, person.front())) return unclear_columns(table);
    (given.empty() ? given : surname) = other_half;
  }

  Columns joined;
  for (const Columns& part : {given, found[Holds::surname_prefix], surname, found[Holds::second_surname]}) {
    if (part.size() > 1) return unclear_columns(table);
    joined.insert(joined.end(), part.begin(), part.end());
  }
  return NameColumns{joined};
}

}  // namespace

Expected<NameColumns, Complaint> find_name_columns(const Table& table) {
  if (table.header == nullptr) return columns_without_header(table);
  auto found = columns_by_headings(table);
  if (!found) return found;
  const auto rival = rival_column(table, found->columns);
  if (!rival) return found;
  return complaint_with_columns(table, fmt::format("columns {} and {} seem to name different people",
                                                   table.label(*rival), table.label(found->columns.front())));
}

Expected<NameColumns, Complaint> listed_name_columns(const Table& table, std::string_view list) {
  auto items = items_of_list(list);
  if (items.empty() || items.size() > most_columns_in_a_name)
    return complaint_with_columns(table, fmt::format("--columns takes from 1 to {} columns", most_columns_in_a_name));
  // One heading may have a comma in it.
  if (items.size() > 1 && table.columns_headed(list).size() == 1 && table.columns_headed(items.front()).empty() &&
      !column_number_in(items.front())) {
    items = {list};
  }

  NameColumns listed;
  for (const std::string_view item : items) {
    Columns matches;
    if (const auto number = column_number_in(item)) {
      if (*number >= 1 && *number <= table.headings.size()) matches = {*number - 1};
    } else {
      matches = table.columns_headed(item);
    }
    if (matches.size() != 1) {
      return complaint_with_columns(
          table, fmt::format(R"(it has {} column "{}")", matches.empty() ? "no" : "more than one", excerpt(item)));
    }
    if (std::ranges::find(listed.columns, matches.front()) != listed.columns.end())
      return complaint_with_columns(table, fmt::format("column {} is chosen twice", matches.front() + 1));
    listed.columns.push_back(matches.front());
  }
  if (table.header == nullptr && !table.body.empty()) {
    listed.notice =
        fmt::format("No header was found, so row {} is not read as one. If it is, give its headings to --columns.",
                    table.body.front().line);
  }
  return listed;
}

std::vector<std::string> headings_in_list(std::string_view list) {
  std::vector<std::string> headings;
  for (const std::string_view item : items_of_list(list)) {
    if (!column_number_in(item) && !key_of(item).empty()) headings.emplace_back(item);
  }
  return headings;
}

}  // namespace ttt::sheets
