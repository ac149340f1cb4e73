// Gets a data file ready for a hub, which takes up its members and all that is unfinished, and refuses any damage
// there.
#pragma once

#include "server/store/apply_journal.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

/// Folds the journal, sets aside what is damaged of those records, and commits. A sound file loses nothing.
void recover(Database& database);

void set_journal_damage_aside(Database& database, const JournalDamage& damage);

}  // namespace ttt::server
