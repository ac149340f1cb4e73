#include "server/store/apply_journal.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <map>

#include "common/protocol/one_of.hpp"
#include "server/store/journal.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

/// What the journal holds of one game.
struct JournalledGame {
  std::optional<GameHeader> start;
  std::vector<Move> moves;
  std::optional<Ending> ending;
  bool had_take_back = false;
  std::size_t older_moves_taken_back = 0;  ///< How many of the moves that are already in the table go.
  std::string entries;                     ///< As they were written, to be set aside if they do not fit the game.
  std::size_t garbled_rows_before_start = 0;
  std::size_t garbled_rows_before_last_entry = 0;

  void take_back(std::size_t plies) {
    const std::size_t newer = std::min(plies, moves.size());
    moves.resize(moves.size() - newer);
    older_moves_taken_back += plies - newer;
    had_take_back = true;
  }

  void add(const journal::Entry& entry) {
    std::visit(Overloaded{
                   [&](const GameHeader& header) { start = header; },
                   [&](const journal::Moved& moved) { moves.push_back(moved.move); },
                   [&](const journal::TookBack& took_back) { take_back(took_back.plies); },
                   [&](const journal::Ended& ended) { ending = ended.ending; },
               },
               entry);
  }

  void store(Database& database, GameId id) const {
    if (start) {
      if (older_moves_taken_back > 0) throw DamagedRecord("game", id, "takes back moves that it never had");
      game_table::insert(database, *start, moves, ending, had_take_back);
    } else {
      if (had_take_back) game_table::take_back(database, id, older_moves_taken_back);
      game_table::extend(database, id, moves, ending);
    }
  }
};

GameId game_in(const journal::Entry& entry) {
  return std::visit(
      Overloaded{[](const GameHeader& start) { return start.id; }, [](const auto& later) { return later.game; }},
      entry);
}

/// Returns why the game could not be stored, or nothing if it was.
std::optional<std::string> try_to_store(Database& database, GameId id, const JournalledGame& game) {
  try {
    game.store(database, id);
    return std::nullopt;
  } catch (const DamagedRecord& error) {
    return error.what();
  } catch (const SQLite::Exception& error) {
    // A broken constraint means that the game's number is taken. Anything else is a failure of the disk.
    if (error.getErrorCode() != SQLITE_CONSTRAINT) throw;
    return error.what();
  }
}

}  // namespace

JournalDamage apply_sound_part_of_journal(Database& database, std::string_view more_entries) {
  if (more_entries.empty() && !database.value("SELECT 1 FROM journal")) return {};
  database.begin();
  std::vector<std::string> rows = database.texts("SELECT entries FROM journal ORDER BY id");
  rows.emplace_back(more_entries);

  JournalDamage damage;
  std::map<GameId, JournalledGame> games;
  const auto add = [&](const journal::Entry& entry, std::string_view bytes) {
    JournalledGame& game = games[game_in(entry)];
    game.add(entry);
    game.entries += bytes;
    if (std::holds_alternative<GameHeader>(entry)) game.garbled_rows_before_start = damage.garbled_rows.size();
    game.garbled_rows_before_last_entry = damage.garbled_rows.size();
  };
  for (const std::string& row : rows) {
    try {
      journal::read(row, add);
    } catch (const DamagedRecord&) {
      damage.garbled_rows.push_back(row);
    }
  }
  for (const auto& [id, game] : games) {
    if (const auto fault = try_to_store(database, id, game)) {
      damage.refused.push_back({.game = id, .fault = *fault, .entries = game.entries});
    } else if (!game.ending && game.garbled_rows_before_last_entry > game.garbled_rows_before_start) {
      damage.with_gaps.push_back(id);
    }
  }
  // All that the journal held is still stored, so its pages are not worth wiping.
  database.run_once("PRAGMA secure_delete = FAST; DELETE FROM journal; PRAGMA secure_delete = ON");
  return damage;
}

void apply_journal(Database& database, std::string_view more_entries) {
  const JournalDamage damage = apply_sound_part_of_journal(database, more_entries);
  if (!damage.garbled_rows.empty()) throw DamagedRecord("a row of the journal is garbled");
  if (!damage.refused.empty()) throw DamagedRecord(damage.refused.front().fault);
}

}  // namespace ttt::server
