#include "server/store/apply_journal.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <unordered_map>

#include "common/protocol/overloaded.hpp"
#include "server/store/game_table.hpp"
#include "server/store/journal.hpp"

namespace ttt::server {
namespace {

/// What the journal holds of one game.
struct News {
  std::optional<GameHeader> start;
  std::vector<Move> moves;
  std::optional<Ending> ending;
  bool had_take_back = false;
  std::size_t older_moves_taken_back = 0;  ///< Of those that the table has already.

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
    if (start && !had_take_back) return game_table::insert(database, *start, moves, ending);
    if (start) game_table::insert(database, *start, {}, std::nullopt);
    if (had_take_back) game_table::take_back(database, id, older_moves_taken_back);
    game_table::extend(database, id, moves, ending);
  }
};

GameId game_in(const journal::Entry& entry) {
  return std::visit(
      Overloaded{[](const GameHeader& start) { return start.id; }, [](const auto& news) { return news.game; }}, entry);
}

/// Nothing if it was stored.
std::optional<std::string> try_to_store(Database& database, GameId id, const News& news) {
  try {
    news.store(database, id);
    return std::nullopt;
  } catch (const DamagedRecord& error) {
    return error.what();
  } catch (const SQLite::Exception& error) {
    // A number that is taken, or an entry of a kind that this format never had. Anything else is the disk's failure.
    if (error.getErrorCode() != SQLITE_CONSTRAINT && error.getErrorCode() != SQLITE_ERROR) throw;
    return error.what();
  }
}

}  // namespace

void fold_journal(Database& database, std::string_view more_entries) {
  database.begin();
  std::unordered_map<GameId, News> games;
  const auto add = [&](const journal::Entry& entry) { games[game_in(entry)].add(entry); };
  for (Query rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();)
    journal::read(rows.text(), add);
  journal::read(more_entries, add);
  std::vector<GameId> ids;
  for (const auto& [id, news] : games) ids.push_back(id);
  std::ranges::sort(ids);
  for (const GameId id : ids) games[id].store(database, id);
  // All that the journal held is still stored, so its pages are not worth wiping.
  database.run_once("PRAGMA secure_delete = FAST; DELETE FROM journal; PRAGMA secure_delete = ON");
}

JournalDamage fold_what_is_sound(Database& database) {
  struct Read {
    News news;
    std::string entries;
    std::size_t garbled_before_start = 0;
    bool has_gap = false;
  };
  if (!database.value("SELECT 1 FROM journal")) return {};
  database.begin();
  JournalDamage damage;
  std::map<GameId, Read> games;
  const auto add = [&](const journal::Entry& entry) {
    Read& game = games[game_in(entry)];
    if (std::holds_alternative<GameHeader>(entry)) game.garbled_before_start = damage.garbled_rows.size();
    game.has_gap = damage.garbled_rows.size() > game.garbled_before_start;
    game.news.add(entry);
    std::visit([&](const auto& each) { journal::append(game.entries, each); }, entry);
  };
  for (Query rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();) {
    const std::string entries = rows.text();
    try {
      journal::read(entries, add);
    } catch (const DamagedRecord&) {
      damage.garbled_rows.push_back(entries);
    }
  }
  for (const auto& [id, game] : games) {
    if (const auto fault = try_to_store(database, id, game.news)) {
      damage.refused[id] = {*fault, game.entries};
    } else if (game.has_gap && !game.news.ending) {
      damage.with_gaps.insert(id);
    }
  }
  database.run("DELETE FROM journal");
  return damage;
}

}  // namespace ttt::server
