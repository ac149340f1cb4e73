// Makes a name from each row of a table, or gives the reason why the row is left out.
#pragma once

#include "common/sheets/roster.hpp"

namespace ttt::sheets {

/// Every row but the header. With no columns, the rows have no names and only those above the header are left out.
std::vector<RosterRow> read_pupil_rows(const Table& table, const Columns& columns);

}  // namespace ttt::sheets
