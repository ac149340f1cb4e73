// Reads a class list, as teachers save one and as school systems export one.
#pragma once

#include <memory>

#include "common/protocol/expected.hpp"
#include "common/sheets/sheet.hpp"

namespace ttt::sheets {

inline constexpr std::size_t roster_bytes = std::size_t{8} << 20U;

/// What the user said about the file. Either may be empty.
struct RosterHints {
  std::string columns;  ///< Headings or numbers from 1, with commas between.
  std::string encoding;
};

struct RosterRow {
  const Row* row = nullptr;             ///< In the roster's sheet.
  std::string name;                     ///< What the row gives, even if it is left out. Empty if that is no name.
  std::optional<std::string> left_out;  ///< The reason.
};

/// Its names, notices, reasons and problem are printable. Its headings and cells are as the file has them.
struct Roster {
  std::shared_ptr<const Sheet> sheet;
  std::vector<std::string> headings;  ///< One for each column, empty where the file has none.
  std::vector<std::size_t> chosen;    ///< The columns that make a name, from 0.
  std::vector<RosterRow> rows;        ///< All but the header and those that are empty.
  std::vector<std::string> notices;
  std::optional<std::string> problem;  ///< Why there are no names, such as unclear columns.

  /// In order. A name that two pupils share is there twice.
  std::vector<std::string> names() const;

  /// A sentence for each row that is left out, up to a limit, and then one that counts the rest.
  std::vector<std::string> left_out_report() const;
};

/// A complaint is about a file that cannot be read at all.
Expected<Roster, Complaint> read_roster(std::string_view bytes, const RosterHints& hints = {});

}  // namespace ttt::sheets
