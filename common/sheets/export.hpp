// A tournament's standings and games as rows, and rows as CSV for a spreadsheet.
#pragma once

#include "common/protocol/messages.hpp"

namespace ttt::sheets {

using Rows = std::vector<std::vector<std::string>>;

/// Excel takes a file for UTF-8 only if it starts with this.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Each has a header row.
Rows standings_rows(const message::Standings& standings);
Rows games_rows(const message::Results& results);

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string to_csv(const Rows& rows);

}  // namespace ttt::sheets
