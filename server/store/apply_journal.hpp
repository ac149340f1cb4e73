// Moves the journal's entries into the `games` table.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/records/records.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

/// Applies the journal and then `more_entries`, and empties the journal, in a transaction that it leaves open.
/// Throws DamagedRecord.
void fold_journal(Database& database, std::string_view more_entries);

struct JournalDamage {
  struct Refused {
    std::string fault;
    std::string entries;
  };

  std::vector<std::string> garbled_rows;
  std::map<GameId, Refused> refused;  ///< Entries that do not fit their game.
  std::set<GameId> with_gaps;         ///< Unfinished games that went on after a garbled row, which may have had a move.
};

/// The same, but it returns what is damaged, which the caller must keep. It works on every format.
JournalDamage fold_what_is_sound(Database& database);

}  // namespace ttt::server
