// Gets a data file ready for a hub. A hub loads the members of classes and all that is unfinished, and cannot start if
// any of that is damaged. So such damage is found here first, and set aside.
#pragma once

#include "server/store/apply_journal.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

/// Applies the journal, sets the damaged records aside, and commits. A sound file loses nothing.
void recover(Database& database);

void set_journal_damage_aside(Database& database, const JournalDamage& damage);

}  // namespace ttt::server
