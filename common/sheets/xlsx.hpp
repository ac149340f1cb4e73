// Makes a table of an Excel workbook (.xlsx), which is a zip archive of XML files that are called its parts.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/table.hpp"

namespace ttt::sheets {

/// Reads the first visible sheet that has a heading for names, or else the first visible one. `wanted` are the headings
/// that the user asked for, if any. The refusal of any other zip archive says what it is.
Expected<Table, Remark> table_of_workbook(std::string_view bytes, const std::vector<std::string_view>& wanted);

}  // namespace ttt::sheets
