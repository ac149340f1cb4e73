// Makes a name from each row of a table, or gives the reason why the row is left out.
#pragma once

#include "common/sheets/roster.hpp"
#include "common/sheets/table.hpp"

namespace ttt::sheets {

/// Every row but the header. With no columns, the rows have no names and only those above the header are left out.
std::vector<RosterRow> read_pupil_rows(const Table& table, const std::vector<std::size_t>& columns);

/// Why a name that is kept cannot be trusted: it has lost a letter, or a comma may have cut it short. A user who chose
/// the columns has settled the second.
std::optional<std::string> problem_with_pupils(const Table& table, const std::vector<std::size_t>& columns,
                                               const std::vector<RosterRow>& rows, bool user_chose_columns);

/// What the teacher should check about rows that are kept, such as shared names.
std::vector<std::string> notices_about_pupils(const Table& table, const std::vector<std::size_t>& columns,
                                              const std::vector<RosterRow>& rows);

}  // namespace ttt::sheets
