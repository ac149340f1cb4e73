// Checks the names that a class list gave, to find the totals, notes and accidents that no list of words knows.
#pragma once

#include "common/sheets/roster.hpp"

namespace ttt::sheets {

/// Why the names cannot be used: there are none, one has lost a letter, or a comma may have cut one short. A user who
/// chose the columns has settled the last.
std::optional<Remark> problem_with_names(const Roster& roster, bool user_chose_columns);

/// Says what the teacher should check about the rows that are kept, such as a name that two pupils share.
void add_notices_about_names(Roster& roster);

}  // namespace ttt::sheets
