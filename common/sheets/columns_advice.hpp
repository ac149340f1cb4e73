// Tells the user which columns a table has, and how to choose among them.
#pragma once

#include "common/sheets/table.hpp"

namespace ttt::sheets {

/// The cause, the columns, and an example of --columns that suits this table as it stands.
Complaint complaint_with_columns(const Table& table, std::string_view cause);

}  // namespace ttt::sheets
