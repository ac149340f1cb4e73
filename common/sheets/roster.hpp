// Reads a class list, as teachers save one and as school systems export one.
//
// The file becomes a table (xlsx.hpp, text_table.hpp), some of its columns are chosen (name_columns.hpp), each row
// gives a name or is left out (pupil_rows.hpp), and the names are checked (name_checks.hpp).
#pragma once

#include "common/sheets/table.hpp"

namespace ttt::sheets {

inline constexpr std::size_t roster_bytes = std::size_t{8} << 20U;

/// What the user said about the file. Either may be empty.
struct RosterHints {
  std::string columns;  ///< Headings or numbers from 1, with commas between.
  std::string encoding;
};

struct RosterRow {
  const Row* row = nullptr;             ///< In the roster's table.
  std::string name;                     ///< What the row gives, even if it is left out. Empty if that is no name.
  std::string key;                      ///< Equal for names that the server takes for the same.
  std::optional<std::string> left_out;  ///< The reason, to follow the word "as".
};

/// Its names, reasons and remarks are printable. Its table's cells are as the file has them.
struct Roster {
  Table table;                  ///< Empty if the file cannot be read at all.
  Columns chosen;               ///< The columns that are joined to make a name.
  std::vector<RosterRow> rows;  ///< All but the header and those that are empty.
  std::vector<Remark> notices;
  std::optional<Remark> problem;  ///< Why there are no names.

  /// In order. A name that two pupils share is there twice.
  std::vector<std::string> names() const;

  /// A sentence for each row that is left out, up to a limit, and then one that counts the rest.
  std::vector<std::string> left_out_report() const;
};

Roster read_roster(std::string_view bytes, const RosterHints& hints = {});

}  // namespace ttt::sheets
