#include "common/sheets/pupil_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/protocol/names.hpp"
#include "common/sheets/not_pupils.hpp"
#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_notices_about_pupils = 50;

// "Voss, Ida" becomes "Ida Voss", and "Voss, Ida, Jr." becomes "Ida Voss, Jr.".
std::string given_name_first(std::string_view name) {
  const std::size_t comma = name.find(',');
  if (comma == std::string_view::npos) return std::string(name);
  const std::size_t suffix = std::min(name.find(',', comma + 1), name.size());
  const std::string_view given = trimmed(name.substr(comma + 1, suffix - comma - 1));
  return std::string(trimmed(fmt::format("{} {}{}", given, trimmed(name.substr(0, comma)), name.substr(suffix))));
}

// The length of "1. " or "- " at the start of an item of a list.
std::size_t list_marker_length(std::string_view text) {
  for (const std::string_view bullet : {"- ", "* ", "• "}) {
    if (text.starts_with(bullet)) return bullet.size();
  }
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos) return 0;
  return text.substr(digits).starts_with(". ") || text.substr(digits).starts_with(") ") ? digits + 2 : 0;
}

// "Ida Voss <ida@example.org>", as a mail program writes it, becomes "Ida Voss".
std::string_view without_address(std::string_view text) {
  const std::size_t start = text.find_last_of(" <(");
  if (start == std::string_view::npos || !looks_like_email(text.substr(start + 1))) return text;
  const std::string_view name = text.substr(0, text.find_last_not_of(" <(-,:", start) + 1);
  return has_letter(name) && name.find('@') == std::string_view::npos ? name : text;
}

/// Tells by a table's columns of roles and statuses who is no current pupil.
class RoleReader {
 public:
  explicit RoleReader(const Table& table) {
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
      if (table.headings[column].holds != Holds::role_or_status) continue;
      const auto says_pupil = [&](const Row& row) { return heading_in(row.at(column)).may_be_a_role; };
      columns_.push_back({column, std::ranges::any_of(sample_of(table), says_pupil)});
    }
    // In a list that has nobody else, they are the ones who are meant to play.
    const auto is_no_pupil = [&](const Row& row) { return other_role(row) || is_summary_or_note(row.first_filled()); };
    if (std::ranges::all_of(table.body, is_no_pupil)) columns_.clear();
  }

  /// Such as "Teacher" or "Withdrawn".
  std::optional<std::string_view> other_role(const Row& row) const {
    for (const auto& [column, marks_pupils] : columns_) {
      const std::string_view cell = row.at(column);
      if (is_staff_or_gone(cell) || (marks_pupils && is_job(cell))) return cell;
    }
    return std::nullopt;
  }

 private:
  struct RoleColumn {
    std::size_t column = 0;
    bool marks_pupils = false;  ///< Whether it says "Student", or the like, of some.
  };
  std::vector<RoleColumn> columns_;
};

/// Goes down the rows below the header, once.
class PupilReader {
 public:
  PupilReader(const Table& table, const std::vector<std::size_t>& columns)
      : table_(table), columns_(columns), roles_(table) {
    if (table.is_from_canvas()) canvas_id_ = table.columns_headed("ID").front();
    const auto email = std::ranges::find(table.headings, Holds::email, &Heading::holds);
    if (email != table.headings.end()) email_ = static_cast<std::size_t>(email - table.headings.begin());
    if (columns.size() != 1) return;
    surname_first_ = canvas_id_ || table.headings[columns.front()].holds == Holds::surname_first;
    const auto marked = [&](const Row& row) { return list_marker_length(row.at(columns.front())) > 0; };
    has_list_markers_ = 2 * std::ranges::count_if(table.body, marked) > std::ssize(table.body);
  }

  std::string name_in(const Row& row) const {
    std::string name;
    for (const std::size_t column : columns_) {
      if (!name.empty() && !row.at(column).empty()) name += ' ';
      name += without_address(row.at(column));
    }
    if (has_list_markers_) name.erase(0, list_marker_length(name));
    return surname_first_ ? given_name_first(name) : name;
  }

  /// Nothing for a pupil's row.
  std::optional<std::string> reason_to_leave_out(std::size_t index) {
    const Row& row = table_.body[index];
    if (is_another_header(row)) return note_header(row);
    if (in_unrelated_table_) return fmt::format("it is in another table, which starts at row {}", *later_table_);
    const std::string text = name_in(row);
    if (row.hidden) return "it is hidden in the spreadsheet";
    if (is_summary(row, text) || is_title(index)) return "it is a title, a total or a note";
    if (text.empty()) return "it has no name";
    if (describes_assignments(index)) return "it describes the assignments";
    if (is_test_account(text)) return "it is a test account";
    if (const auto role = roles_.other_role(row)) return fmt::format(R"(it is listed as "{}")", excerpt(*role));
    if (std::ranges::any_of(columns_, [&](std::size_t column) { return is_spreadsheet_error(row.at(column)); }))
      return "its name is a formula with no result";
    const auto name = parse_name(text);
    if (!name) return "the name " + name.error();
    if (email_ && looks_like_email(row.at(*email_))) {
      const auto [first, is_new] = line_of_name_and_email_.try_emplace({name->key, row.at(*email_)}, row.line);
      if (!is_new) return fmt::format("it repeats the name and the email address of row {}", first->second);
    }
    const std::size_t first_line = line_of_name_.try_emplace(name->key, row.line).first->second;
    if (later_table_ && first_line < *later_table_)
      return fmt::format("it repeats row {} in another table", first_line);
    return std::nullopt;
  }

 private:
  bool is_another_header(const Row& row) const {
    if (table_.header != nullptr && row.cells == table_.header->cells) return true;
    // A pupil's row can have a heading's word in another column, but a header has no pupil's name in these.
    const bool has_heading =
        std::ranges::any_of(columns_, [&](std::size_t column) { return heading_in(row.at(column)).is_known(); });
    const bool after_gap = &row != table_.body.data() && (&row - 1)->line + 1 < row.line;
    return (has_heading || after_gap) && std::ranges::none_of(row.cells, looks_like_email) &&
           is_certainly_a_header(row);
  }

  std::string note_header(const Row& row) {
    if (table_.header == nullptr || line_of_name_.empty()) return "it is a heading";
    if (row.cells == table_.header->cells) {
      later_table_.reset();
      in_unrelated_table_ = false;
      return "it repeats the header";
    }
    later_table_ = row.line;
    in_unrelated_table_ = std::ranges::any_of(columns_, [&](std::size_t column) {
      return heading_in(row.at(column)).holds != table_.headings[column].holds;
    });
    return "it is the header of another table";
  }

  // The label is in the name's place, or comes before something that is no name. Sok Mean is a pupil.
  bool is_summary(const Row& row, const std::string& name) const {
    if (table_.headings.size() > 1 && is_labelled_count(name)) return true;
    return is_summary_or_note(name) || (!looks_like_name(name) && is_summary_or_note(row.first_filled()));
  }

  // A lone cell in a wider table, which stands apart from the rows above or introduces another header.
  bool is_title(std::size_t index) const {
    const Row& row = table_.body[index];
    if (table_.header == nullptr || table_.header->filled() == 1 || row.filled() > 1 || index == 0) return false;
    const Row& above = table_.body[index - 1];
    const bool after_gap = above.line + 1 < row.line && above.filled() > 1;
    const bool before_header = index + 1 < table_.body.size() && is_another_header(table_.body[index + 1]);
    const bool lacks_a_half = columns_.size() > 1;
    const bool several_words = row.first_filled().find(' ') != std::string_view::npos;
    if (looks_like_name(row.first_filled())) return after_gap && (before_header || (lacks_a_half && several_words));
    return several_words && (after_gap || before_header);
  }

  // Gradebooks put dates and points under the header, with labels in the teacher's language. Unlike pupils, those rows
  // have no ID in Canvas, and neither an address nor both names in Google Classroom.
  bool describes_assignments(std::size_t index) const {
    const Row& row = table_.body[index];
    if (!line_of_name_.empty() || index > 3) return false;
    const auto is_missing = [&](std::size_t column) {
      return row.at(column).empty() && !table_.body.back().at(column).empty();
    };
    if (canvas_id_) return is_missing(*canvas_id_) && row.at(columns_.front()).find(',') == std::string_view::npos;
    return email_ && is_missing(*email_) && std::ranges::any_of(columns_, is_missing) && row.cells.size() > *email_ &&
           has_digit(row.cells.back());
  }

  const Table& table_;
  const std::vector<std::size_t>& columns_;
  RoleReader roles_;
  std::optional<std::size_t> canvas_id_;
  std::optional<std::size_t> email_;
  bool surname_first_ = false;
  bool has_list_markers_ = false;

  std::map<std::string, std::size_t> line_of_name_;  ///< By key, for the pupils so far.
  std::map<std::pair<std::string, std::string_view>, std::size_t> line_of_name_and_email_;
  std::optional<std::size_t> later_table_;  ///< The line of the last header that differs from the first.
  bool in_unrelated_table_ = false;         ///< That header has no names in these columns.
};

// In a list with no header, a first row that alone has a gap below it may be a title, or may be a pupil.
bool first_row_stands_apart(const Table& table) {
  const auto rows = table.body;
  if (table.header != nullptr || rows.size() < 3) return false;
  return rows[0].line + 1 < rows[1].line && rows[1].line + 1 == rows[2].line;
}

/// Compares a row that is kept with the others, to find the totals and notes that no list of words knows.
class OddRowFinder {
 public:
  OddRowFinder(const Table& table, const std::vector<std::size_t>& columns, const std::vector<RosterRow>& rows) {
    for (const std::size_t column : columns) {
      const Holds holds = table.headings[column].holds;
      if (holds != Holds::surname_prefix && holds != Holds::second_surname) halves_.push_back(column);
    }
    for (const auto& [row, name, left_out] : rows) {
      if (left_out) continue;
      ++kept_;
      last_line_ = row->line;
      if (halves_in(*row) > 1) ++with_both_halves_;
      if (has_digit(name)) ++with_digits_;
      if (has_address(*row)) ++with_address_;
    }
  }

  std::optional<std::string_view> oddity_of(const Row& row, std::string_view name) const {
    if (name.find(':') != std::string_view::npos) return "has a colon";
    if (name.find('@') != std::string_view::npos) return "has an @";
    if (has_digit(name) && 2 * with_digits_ < kept_) return "has digits, unlike most names";
    if (halves_in(row) < 2 && with_both_halves_ > 0) return "is only half a name";
    if (row.line == last_line_ && with_address_ > 0 && with_address_ + 1 == kept_ && !has_address(row))
      return "comes last and alone has no email address";
    return std::nullopt;
  }

 private:
  static bool has_address(const Row& row) { return std::ranges::any_of(row.cells, looks_like_email); }

  std::ptrdiff_t halves_in(const Row& row) const {
    return std::ranges::count_if(halves_, [&](std::size_t column) { return !row.at(column).empty(); });
  }

  std::vector<std::size_t> halves_;  ///< The chosen columns, without those that many names leave empty.
  std::size_t last_line_ = 0;
  std::size_t kept_ = 0;
  std::size_t with_both_halves_ = 0;
  std::size_t with_digits_ = 0;
  std::size_t with_address_ = 0;
};

// In "Voss, Ida,7b" under "Name,Class", the rest of the name lies in the cell after it.
bool may_be_cut_by_a_comma(const Table& table, const std::vector<std::size_t>& columns, const Row& row) {
  if (table.header == nullptr || table.header->cells_parted_by_commas == 0) return false;
  return row.cells.size() > table.header->cells_parted_by_commas &&
         looks_like_name(row.at(std::ranges::max(columns) + 1));
}

}  // namespace

std::vector<RosterRow> read_pupil_rows(const Table& table, const std::vector<std::size_t>& columns) {
  PupilReader reader(table, columns);
  const auto usable_name = [&](const Row& row) {
    const auto name = parse_name(reader.name_in(row));
    return name ? name->text : std::string();
  };
  std::vector<RosterRow> rows;
  for (const Row& row : table.above) rows.push_back({&row, usable_name(row), "it is above the header"});
  for (std::size_t index = 0; index < table.body.size(); ++index) {
    const Row& row = table.body[index];
    rows.push_back({&row, usable_name(row), columns.empty() ? std::nullopt : reader.reason_to_leave_out(index)});
  }
  return rows;
}

std::optional<std::string> problem_with_pupils(const Table& table, const std::vector<std::size_t>& columns,
                                               const std::vector<RosterRow>& rows, bool user_chose_columns) {
  for (const auto& [row, name, left_out] : rows) {
    if (left_out) continue;
    if (name.find("\uFFFD") != std::string::npos) {
      return fmt::format(
          R"(row {} has "{}", which lost a letter before the file was saved. Correct it, or export the list again)",
          row->line, name);
    }
    if (!user_chose_columns && may_be_cut_by_a_comma(table, columns, *row)) {
      return fmt::format(R"(row {} has more cells than the header, so a comma may have cut "{}" short. )"
                         "Put what has a comma in quotes, or choose with --columns",
                         row->line, name);
    }
  }
  return std::nullopt;
}

std::vector<std::string> notices_about_pupils(const Table& table, const std::vector<std::size_t>& columns,
                                              const std::vector<RosterRow>& rows) {
  std::vector<std::string> notices;
  if (first_row_stands_apart(table) && !rows.front().left_out) {
    notices.push_back(
        fmt::format(R"(Row {}: "{}" is kept as a name. If it is a title, put a row with "Name" below it.)",
                    rows.front().row->line, rows.front().name));
  }
  std::map<std::string, std::size_t> line_of_name;
  const OddRowFinder odd_rows(table, columns, rows);
  for (const auto& [source, name, left_out] : rows) {
    if (left_out) continue;
    const Row& row = *source;
    if (notices.size() >= most_notices_about_pupils) {
      notices.push_back(fmt::format("From row {} on, there are no more notices of this kind.", row.line));
      break;
    }
    if (const auto [first, is_new] = line_of_name.try_emplace(parse_name(name)->key, row.line); !is_new)
      notices.push_back(fmt::format(R"(Rows {} and {} both have "{}". Both are kept.)", first->second, row.line, name));
    if (const auto oddity = odd_rows.oddity_of(row, name))
      notices.push_back(fmt::format(R"(Row {}: "{}" {}, and is kept.)", row.line, name, *oddity));
    if (table.header == nullptr && heading_in(name).is_about_names())
      notices.push_back(
          fmt::format(R"(Row {}: "{}" is kept as a name. If it is the header, give it to --columns.)", row.line, name));
    if (may_be_cut_by_a_comma(table, columns, row))
      notices.push_back(fmt::format(R"(Row {} has more cells than the header. Check "{}".)", row.line, name));
  }
  return notices;
}

}  // namespace ttt::sheets
