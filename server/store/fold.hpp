// Moves the journal's entries into the `games` table.
#pragma once

#include "server/store/database.hpp"

namespace ttt::server {

/// Applies the journal and then `more_entries`, and empties the journal, in a transaction that it leaves open.
void fold_journal(Database& database, std::string_view more_entries);

}  // namespace ttt::server
