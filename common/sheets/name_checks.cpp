#include "common/sheets/name_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_notices = 50;

// In "Voss, Ida,7b" under "Name,Class", the rest of the name lies in the cell after it.
bool may_be_cut_by_a_comma(const Roster& roster, const Row& row) {
  const std::size_t headings = roster.table.header ? roster.table.header.row->cells_parted_by_commas : 0;
  return headings > 0 && row.cells.size() > headings && looks_like_name(row.at(std::ranges::max(roster.chosen) + 1));
}

bool has_address(const Row& row) { return std::ranges::any_of(row.cells, looks_like_email); }

// Many names have no prefix or second surname, so those columns do not count.
bool has_both_halves(const Roster& roster, const Row& row) {
  return 1 < std::ranges::count_if(roster.chosen, [&](std::size_t column) {
           const Holds holds = roster.table.headings[column].holds;
           return holds != Holds::surname_prefix && holds != Holds::second_surname && !row.at(column).empty();
         });
}

/// Counts of the rows that are kept, with which each of them is compared.
struct KeptRows {
  std::size_t all = 0;
  std::size_t with_both_halves = 0;
  std::size_t with_digits = 0;
  std::size_t with_address = 0;
  const Row* last = nullptr;
};

// How a name is unlike the others, or else nothing.
std::string_view oddity_of(const Roster& roster, const KeptRows& kept, const Row& row, std::string_view name) {
  if (name.find(':') != std::string_view::npos) return "has a colon";
  if (name.find('@') != std::string_view::npos) return "has an @";
  if (has_digit(name) && 2 * kept.with_digits < kept.all) return "has digits, unlike most names";
  if (kept.with_both_halves > 0 && !has_both_halves(roster, row)) return "is only half a name";
  if (&row == kept.last && kept.with_address > 0 && kept.with_address + 1 == kept.all && !has_address(row))
    return "comes last and alone has no email address";
  if (may_be_cut_by_a_comma(roster, row)) return "is in a row with more cells than the header";
  const Sheet& rows = roster.table.sheet;
  const bool first_stands_apart =
      rows.size() > 2 && rows[0].line + 1 < rows[1].line && rows[1].line + 1 == rows[2].line;
  return &row == rows.data() && first_stands_apart ? "stands apart like a title" : "";
}

}  // namespace

std::optional<Remark> problem_with_names(const Roster& roster, bool user_chose_columns) {
  for (const auto& [row, name, key, left_out] : roster.rows) {
    if (left_out) continue;
    if (name.find("\uFFFD") != std::string::npos) {
      return Remark{Cause::unreadable, fmt::format(R"(Row {} has "{}", which lost a letter before the file was saved. )"
                                                   "Correct it, or export the list again.",
                                                   row->line, name)};
    }
    if (!user_chose_columns && may_be_cut_by_a_comma(roster, *row)) {
      return Remark{Cause::cut_name,
                    fmt::format(R"(Row {} has more cells than the header, so a comma may have cut "{}" short. )"
                                "Put quotes around each cell that has a comma.",
                                row->line, name)};
    }
  }
  if (roster.names().empty()) return Remark{Cause::no_pupils, "The list gives no names, since every row is left out."};
  return std::nullopt;
}

void add_notices_about_names(Roster& roster) {
  KeptRows kept;
  for (const auto& [row, name, key, left_out] : roster.rows) {
    if (left_out) continue;
    ++kept.all;
    if (has_both_halves(roster, *row)) ++kept.with_both_halves;
    if (has_digit(name)) ++kept.with_digits;
    if (has_address(*row)) ++kept.with_address;
    kept.last = row;
  }

  const auto notify = [&](Cause cause, std::string text) { roster.notices.push_back({cause, std::move(text)}); };
  std::map<std::string, std::size_t> line_of_name;
  for (const auto& [row, name, key, left_out] : roster.rows) {
    if (left_out) continue;
    if (roster.notices.size() >= most_notices) {
      notify(Cause::doubtful_row, fmt::format("From row {} on, there are no more notices.", row->line));
      break;
    }
    if (const auto [first, is_new] = line_of_name.try_emplace(key, row->line); !is_new)
      notify(Cause::doubtful_row,
             fmt::format(R"(Rows {} and {} both have "{}". Both are kept.)", first->second, row->line, name));
    if (const std::string_view oddity = oddity_of(roster, kept, *row, name); !oddity.empty())
      notify(Cause::doubtful_row, fmt::format(R"(Row {}: "{}" {}, and is kept.)", row->line, name, oddity));
    if (!roster.table.header && heading_in(name).is_about_names())
      notify(Cause::possible_header, fmt::format(R"(Row {}: "{}" is kept as a name.)", row->line, name));
  }
}

}  // namespace ttt::sheets
