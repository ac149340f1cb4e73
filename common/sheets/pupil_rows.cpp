#include "common/sheets/pupil_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/protocol/names.hpp"
#include "common/sheets/not_pupils.hpp"
#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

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
  const std::size_t end = std::min(text.find_first_not_of(digits), text.size());
  return end > 0 && (text.substr(end).starts_with(". ") || text.substr(end).starts_with(") ")) ? end + 2 : 0;
}

// "Ida Voss <ida@example.org>", as a mail program writes it, becomes "Ida Voss".
std::string_view without_address(std::string_view text) {
  const std::size_t start = text.find_last_of(" <(");
  if (start == std::string_view::npos || !looks_like_email(text.substr(start + 1))) return text;
  const std::string_view name = text.substr(0, text.find_last_not_of(" <(-,:", start) + 1);
  return has_letter(name) && name.find('@') == std::string_view::npos ? name : text;
}

// Canvas's gradebook has a column "ID", and writes each name as "Voss, Ida".
std::optional<std::size_t> canvas_id_column(const Table& table) {
  const auto has = [&](std::string_view heading) { return !table.columns_headed(heading).empty(); };
  const bool has_points_row = key_of(table.body.front().first_filled()) == "pointspossible";
  if (!has("ID") || !(has("SIS Login ID") || has("SIS User ID") || has_points_row)) return std::nullopt;
  return table.columns_headed("ID").front();
}

struct RoleColumn {
  std::size_t column = 0;
  bool marks_pupils = false;  ///< Whether it says "Student", or the like, of anybody.
};

/// Goes down the rows below the header, once.
class PupilReader {
 public:
  PupilReader(const Table& table, const Columns& columns)
      : table_(table), columns_(columns), canvas_id_(canvas_id_column(table)) {
    for (std::size_t column = 0; column < table.width(); ++column) {
      if (table.headings[column].holds == Holds::email && !email_) email_ = column;
      if (table.headings[column].holds != Holds::role_or_status) continue;
      const auto says_pupil = [&](const Row& row) { return heading_in(row.at(column)).may_be_a_role; };
      role_columns_.push_back({column, std::ranges::any_of(first_rows(table.body), says_pupil)});
    }
    // In a list that has only staff, they are the ones who are meant to play.
    const auto is_no_pupil = [&](const Row& row) { return other_role(row) || is_summary_or_note(row.first_filled()); };
    if (std::ranges::all_of(table.body, is_no_pupil)) role_columns_.clear();

    if (columns.size() != 1) return;
    surname_first_ = canvas_id_ || table.headings[columns[0]].holds == Holds::surname_first;
    has_list_markers_ =
        most_cells(table.body, columns[0], [](std::string_view text) { return list_marker_length(text) > 0; });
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

  /// Nothing for a pupil's row. `text` is what `name_in` gave, and `name` is what `parse_name` made of that.
  std::optional<std::string> reason_to_leave_out(const Row& row, const std::string& text,
                                                 const Expected<Name, std::string>& name) {
    if (is_another_header(row)) return note_header(row);
    if (in_unrelated_table_) return fmt::format("it is in another table, which starts at row {}", later_table_);
    if (row.hidden) return "it is hidden in the spreadsheet";
    if (is_summary(row, text) || is_title(row)) return "it is a title, a total or a note";
    if (text.empty()) return "it has no name";
    if (describes_assignments(row)) return "it describes the assignments";
    if (is_test_account(text)) return "it is a test account";
    if (const auto role = other_role(row)) return fmt::format(R"(it is listed as "{}")", excerpt(*role));
    if (std::ranges::any_of(columns_, [&](std::size_t column) { return is_spreadsheet_error(row.at(column)); }))
      return "its name is a formula with no result";
    if (!name) return "the name " + name.error();
    if (email_ && looks_like_email(row.at(*email_))) {
      const auto [first, is_new] = line_of_pupil_.try_emplace(name->key + '\n' + row.cells[*email_], row.line);
      if (!is_new) return fmt::format("it repeats the name and the email address of row {}", first->second);
    }
    const std::size_t first_line = line_of_pupil_.try_emplace(name->key, row.line).first->second;
    if (first_line < later_table_) return fmt::format("it repeats row {} in another table", first_line);
    return std::nullopt;
  }

 private:
  // The role or status, such as "Teacher" or "Withdrawn", which shows that the row is no current pupil's.
  std::optional<std::string_view> other_role(const Row& row) const {
    for (const auto& [column, marks_pupils] : role_columns_) {
      if (is_staff_or_gone(row.at(column)) || (marks_pupils && is_job(row.at(column)))) return row.at(column);
    }
    return std::nullopt;
  }

  bool follows_gap(const Row& row) const { return &row != table_.body.data() && (&row - 1)->line + 1 < row.line; }

  bool is_another_header(const Row& row) const {
    if (table_.header && row.cells == table_.header.row->cells) return true;
    // A pupil's row can have a heading's word in another column, but not in the place of the name.
    const bool has_heading =
        std::ranges::any_of(columns_, [&](std::size_t column) { return heading_in(row.at(column)).is_known(); });
    return (has_heading || follows_gap(row)) && std::ranges::none_of(row.cells, looks_like_email) &&
           is_certainly_a_header(row);
  }

  // Remembers what the header means for the rows below it, and gives the reason to leave it out.
  std::string note_header(const Row& row) {
    if (!table_.header || line_of_pupil_.empty()) return "it is a heading";
    const bool repeats = row.cells == table_.header.row->cells;
    later_table_ = repeats ? 0 : row.line;
    in_unrelated_table_ = std::ranges::any_of(columns_, [&](std::size_t column) {
      return heading_in(row.at(column)).holds != table_.headings[column].holds;
    });
    return repeats ? "it repeats the header" : "it is the header of another table";
  }

  // A label such as "Mean" must be the whole name, or come before something that is no name. Sok Mean is a pupil.
  bool is_summary(const Row& row, const std::string& name) const {
    if (table_.width() > 1 && is_labelled_count(name)) return true;
    return is_summary_or_note(name) || (!looks_like_name(name) && is_summary_or_note(row.first_filled()));
  }

  // A title is a lone cell in a wider table, which stands apart from the rows above or introduces another header.
  bool is_title(const Row& row) const {
    if (table_.header.merit.filled_cells < 2 || row.filled() > 1 || &row == table_.body.data()) return false;
    const bool stands_apart = follows_gap(row) && (&row - 1)->filled() > 1;
    const bool before_header = &row != &table_.body.back() && is_another_header(*(&row + 1));
    const bool several_words = row.first_filled().find(' ') != std::string_view::npos;
    if (!looks_like_name(row.first_filled())) return several_words && (stands_apart || before_header);
    return stands_apart && (before_header || (several_words && columns_.size() > 1));
  }

  // Gradebooks put dates and points under the header, with labels in the teacher's language. Unlike pupils, those rows
  // have no ID in Canvas, and neither an address nor both names in Google Classroom.
  bool describes_assignments(const Row& row) const {
    if (!line_of_pupil_.empty() || &row - table_.body.data() > 3) return false;
    const auto is_missing = [&](std::size_t column) {
      return row.at(column).empty() && !table_.body.back().at(column).empty();
    };
    if (canvas_id_) return is_missing(*canvas_id_) && row.at(columns_.front()).find(',') == std::string_view::npos;
    return email_ && is_missing(*email_) && std::ranges::any_of(columns_, is_missing) && row.cells.size() > *email_ &&
           has_digit(row.cells.back());
  }

  const Table& table_;
  const Columns& columns_;
  std::optional<std::size_t> canvas_id_;
  std::optional<std::size_t> email_;
  std::vector<RoleColumn> role_columns_;
  bool surname_first_ = false;
  bool has_list_markers_ = false;

  std::map<std::string, std::size_t> line_of_pupil_;  ///< By the name's key, and also by that key with the address.
  std::size_t later_table_ = 0;                       ///< The line of the latest header, if it differs from the first.
  bool in_unrelated_table_ = false;                   ///< Whether that header has no names in these columns.
};

}  // namespace

std::vector<RosterRow> read_pupil_rows(const Table& table, const Columns& columns) {
  PupilReader reader(table, columns);
  std::vector<RosterRow> rows;
  for (const Row& row : table.sheet) {
    if (&row == table.header.row) continue;
    const std::string text = reader.name_in(row);
    const auto name = parse_name(text);
    RosterRow read{.row = &row, .name = name ? name->text : "", .key = name ? name->key : ""};
    if (rows.size() < table.above.size()) {
      read.left_out = "it is above the header";
    } else if (!columns.empty()) {
      read.left_out = reader.reason_to_leave_out(row, text, name);
    }
    rows.push_back(std::move(read));
  }
  return rows;
}

}  // namespace ttt::sheets
