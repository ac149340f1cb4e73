// Copies a data file, and reads all of the copy to find what is damaged.
#include <fmt/core.h>

#include <array>
#include <limits>

#include "common/os/files.hpp"
#include "server/runtime/secrets.hpp"
#include "server/store/coursework_tables.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

/// `select` finds the numbers of the records that have the fault.
struct CrossCheck {
  const char* kind;
  const char* fault;
  const char* select;
};

// An entrant's player is not compared with their finished games, since a reseat may have changed it.
constexpr auto cross_checks = std::to_array<CrossCheck>({
    {"game", "is on a ladder, but is missing and was never pruned",
     "SELECT game FROM rated_games WHERE game > (SELECT game FROM last_ids) AND game NOT IN (SELECT id FROM games)"},
    {"game", "is on the ladder of a class that is missing",
     "SELECT game FROM rated_games WHERE class NOT IN (SELECT id FROM classes)"},
    {"game", "is on a ladder with a player who is missing",
     "SELECT game FROM rated_games "
     "WHERE nought_id NOT IN (SELECT id FROM players) OR cross_id NOT IN (SELECT id FROM players)"},
    {"game", "has other players on its ladder",
     "SELECT g.id FROM rated_games AS r JOIN games AS g ON g.id = r.game "
     "WHERE (r.nought_id, r.cross_id) != (g.nought_id, g.cross_id)"},
    {"game", "is on the ladder of another board",
     "SELECT g.id FROM rated_games AS r JOIN games AS g ON g.id = r.game "
     "WHERE (r.rows, r.cols, r.k, r.exact, r.variant) != (g.rows, g.cols, g.k, g.exact, g.variant)"},
    {"game", "is on the wrong one of the ladders for people and for bots",
     "SELECT game FROM rated_games WHERE iif(bots, "
     "nought_id IN (SELECT person FROM members) OR cross_id IN (SELECT person FROM members), "
     "nought_id IN (SELECT bot FROM members) OR cross_id IN (SELECT bot FROM members))"},
    {"game", "counts in a tournament, but is missing",
     "SELECT game FROM legs WHERE game != 0 AND game NOT IN (SELECT id FROM games)"},
    {"game", "counts more than once in tournaments",
     "SELECT game FROM legs WHERE game != 0 GROUP BY game HAVING count(*) > 1"},
    {"game", "counts in a tournament that it was not played in",
     "SELECT g.id FROM legs AS l JOIN games AS g ON g.id = l.game WHERE g.tournament IS NOT l.tournament"},
    {"game", "has another result in its tournament, which nobody corrected",
     "SELECT g.id FROM legs AS l JOIN games AS g ON g.id = l.game WHERE NOT corrected AND l.result IS NOT g.result"},
    {"game", "is on another board than its tournament",
     "SELECT g.id FROM games AS g JOIN tournaments AS t ON t.id = g.tournament "
     "WHERE (t.rows, t.cols, t.k, t.exact, t.variant) != (g.rows, g.cols, g.k, g.exact, g.variant)"},
    {"game", "is of a tournament that is missing and was never pruned",
     "SELECT id FROM games "
     "WHERE tournament > (SELECT tournament FROM last_ids) AND tournament NOT IN (SELECT id FROM tournaments)"},
    {"tournament", "has a result that is from no game, forfeit or correction",
     "SELECT DISTINCT tournament FROM legs WHERE game = 0 AND result IS NOT NULL AND NOT forfeit AND NOT corrected"},
    {"tournament", "is missing, but for its entrants, pairings or results",
     "SELECT tournament FROM entrants UNION SELECT tournament FROM pairings UNION SELECT tournament FROM legs "
     "EXCEPT SELECT id FROM tournaments"},
    {"assignment", "is of a class that is missing",
     "SELECT id FROM assignments WHERE class NOT IN (SELECT id FROM classes)"},
    {"assignment", "is missing, but for its hand-ins",
     "SELECT assignment FROM hand_ins EXCEPT SELECT id FROM assignments"},
    {"hand-in", "is by a player who is missing",
     "SELECT id FROM hand_ins WHERE player NOT IN (SELECT id FROM players)"},
});

// A game that its tournament no longer counts, since it was played again, is on the ladder as aborted. Of a pruned
// tournament's game nothing can be said, since the record of any correction has gone.
constexpr std::string_view rated_results_that_differ =
    "SELECT g.id, r.result = 'aborted' AS is_unrated FROM rated_games AS r JOIN games AS g ON g.id = r.game "
    "LEFT JOIN legs AS l ON l.game = g.id "
    "WHERE iif(g.tournament IS NULL, g.room IS NOT NULL OR g.id > (SELECT detached_game FROM last_ids), "
    "g.tournament IN (SELECT id FROM tournaments)) AND r.result IS NOT CASE WHEN l.corrected THEN l.result "
    "WHEN g.tournament IS NOT NULL AND l.game IS NULL THEN 'aborted' ELSE g.result END";

// A game that ends while both players are away is not rated. That is not stored, so any such ending is let pass.
bool may_be_unrated(Database& database, GameId id) {
  try {
    const GameRecord record = game_table::read(database, id).value();
    if (record.had_take_back || !game_of(record).both_have_moved()) return true;
    if (!record.ending) return false;
    const Reason reason = record.ending->outcome.reason;
    return reason == Reason::abandoned || reason == Reason::time;
  } catch (const DamagedRecord&) {
    return true;  // Another check reports that the game is damaged.
  }
}

// Checks the records against each other. The journal must be empty.
void add_disagreements(Database& database, std::vector<std::string>& faults) {
  for (Query rows = database.query(rated_results_that_differ); rows.next();) {
    const GameId id = rows.integer("id");
    if (!rows.flag("is_unrated") || !may_be_unrated(database, id))
      faults.push_back(fmt::format("game {} has another result on its ladder", id));
  }
  for (const auto& [kind, fault, select] : cross_checks) {
    for (const std::int64_t id : database.values(select)) faults.push_back(fmt::format("{} {} {}", kind, id, fault));
  }
}

// Throws DamagedRecord.
void read_assignment(CourseworkStorage& coursework, AssignmentId id) {
  coursework.assignment(id);
  for (const HandInRecord& hand_in : coursework.hand_ins(id)) {
    if (hash_secret(coursework.file(hand_in.id).value_or("")) != hand_in.digest)
      throw DamagedRecord("hand-in", hand_in.id, "is not the file that was handed in");
    if (coursework.marking(hand_in.id).value_or(Marking()).marks.mark != hand_in.mark)
      throw DamagedRecord("hand-in", hand_in.id, "has a mark that its feedback does not give");
  }
  for (const auto& [pair, counts] : coursework.league_results(id)) coursework.league_games(id, pair);
}

// It works on a temporary copy of the file, which nobody else may have open.
Damage find_damage(const std::string& path) {
  Database database(path);
  const std::int64_t last_item_in_file = database.migrated() ? 0 : set_aside::last_item(database);
  Damage damage;
  std::vector<std::string>& faults = damage.faults;
  for (const std::string& verdict : database.texts("PRAGMA integrity_check")) {
    if (verdict != "ok") faults.push_back("SQLite reports: " + verdict);
  }
  try {
    recover(database);
  } catch (const SQLite::Exception& error) {
    faults.push_back(std::string("a server cannot start on it: ") + error.what());
    return damage;
  }
  damage.has_set_aside_items = last_item_in_file > 0;
  for (std::string& fault : set_aside::faults(database, last_item_in_file)) faults.push_back(std::move(fault));

  const auto read_each = [&](const std::string& table, const auto& read) {
    for (const std::int64_t id : database.values("SELECT id FROM " + table)) {
      try {
        read(id);
      } catch (const std::runtime_error& error) {
        faults.emplace_back(error.what());
      }
    }
  };
  read_each("games", [&](GameId id) {
    if (const auto record = game_table::read(database, id)) game_of(*record);
  });
  read_each("tournaments", [&](TournamentId id) { tournament_tables::read(database, id); });
  read_each("classes",
            [&](ClassId id) { class_tables::read_rated_games(database, id, 0, std::numeric_limits<int>::max()); });
  read_each("assignments", [&](AssignmentId id) { read_assignment(*coursework_tables::open(database), id); });
  add_disagreements(database, faults);
  return damage;
}

}  // namespace

Damage back_up(const DataFile& file, const std::string& copy) {
  if (os::exists(copy)) throw DataError(copy + " exists already. Name a new file for the backup");
  try {
    Database database(file, Database::Role::copier);
    os::write_private_file(copy, "");
    database.run("VACUUM INTO ?", os::absolute_path(copy));
    os::sync_file(copy);
    return find_damage(copy);
  } catch (...) {
    os::try_to_remove_file(copy);
    rethrow_for({file.path + " (backing up to " + copy + ")"});
  }
}

}  // namespace ttt::server
