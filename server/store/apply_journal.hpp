// Moves the journal's entries into the `games` table.
#pragma once

#include <string>
#include <vector>

#include "server/records/records.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

struct JournalDamage {
  struct Refused {
    GameId game = 0;
    std::string fault;
    std::string entries;
  };

  std::vector<std::string> garbled_rows;
  std::vector<Refused> refused;   ///< Entries that do not fit their game.
  std::vector<GameId> with_gaps;  ///< Unfinished games that went on after a garbled row, which may have had a move.
};

/// Applies the journal and then `more_entries` to `games`, and empties the journal, in a transaction that it leaves
/// open. It returns what is damaged, which the caller must set aside.
JournalDamage apply_sound_part_of_journal(Database& database, std::string_view more_entries = {});

/// The same, but it throws DamagedRecord if anything is damaged. The transaction must then not be committed.
void apply_journal(Database& database, std::string_view more_entries = {});

}  // namespace ttt::server
