// A tournament's standings and games, a class's term and an assignment's marks, as rows, and rows as CSV for a
// spreadsheet.
#pragma once

#include "common/protocol/messages.hpp"

namespace ttt::sheets {

using Rows = std::vector<std::vector<std::string>>;

/// Excel takes a file for UTF-8 only if it starts with this.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
enum class Dialect : std::uint8_t { commas, semicolons };

/// Each has a header row.
Rows standings_rows(const message::Standings& standings, Dialect dialect);
Rows report_rows(const message::ClassReport& report);
Rows assignment_rows(const message::AssignmentResults& results, Dialect dialect);
Rows games_rows(const message::Results& results);

/// To the nearest of that many steps, but a share with a fault in it never looks whole.
double rounded_share(double share, double steps);

/// With the dialect's decimal mark.
std::string fraction(double value, Dialect dialect);

/// Such as "3x3", "6x7 gravity", or "15x15 k4 exact" if the rules are not the usual ones for its size.
std::string board_label(const Rules& rules);

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string to_csv(const Rows& rows, Dialect dialect);

}  // namespace ttt::sheets
