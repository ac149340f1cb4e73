// Makes a table of a plain text, by finding out what parts its columns.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/table.hpp"

namespace ttt::sheets {

/// `text` is UTF-8. `wanted` are the headings that the user asked for, if any.
Expected<Table, Remark> table_of_text(std::string_view text, const std::vector<std::string_view>& wanted);

}  // namespace ttt::sheets
