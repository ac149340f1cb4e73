// Deletes what is old from a data file.
#include <thread>

#include "server/store/apply_journal.hpp"
#include "server/store/coursework_tables.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

// A tournament goes whole or not at all. Unless it was for everyone, its games keep its number, which is what hides
// them, and no other tournament ever gets that number.
int prune_tournaments(Database& database, UnixMillis cutoff) {
  const std::string old = "FROM tournaments WHERE status = 'finished' AND created_at < ?";
  database.begin();
  const auto last = database.value("SELECT max(id) " + old, cutoff);
  if (last) {
    set_aside::retire_id(database, "tournament", *last);
    // A rated game keeps it too, to show that a correction may have changed its result on the ladder.
    database.run("UPDATE games SET tournament = NULL WHERE tournament IN (SELECT id " + old +
                     " AND audience = 'everyone') AND id NOT IN (SELECT game FROM rated_games)",
                 cutoff);
  }
  const int count = database.run("DELETE " + old, cutoff);
  if (count > 0) {
    database.run(
        "UPDATE players SET missed_tournament = NULL WHERE missed_tournament NOT IN (SELECT id FROM tournaments)");
    for (const std::string table : {"entrants", "pairings", "legs"}) {
      database.run("DELETE FROM " + table + " WHERE tournament NOT IN (SELECT id FROM tournaments)");
    }
  }
  database.commit();
  return count;
}

// An assignment goes whole or not at all, so that no mark is missing from one that is still there.
int prune_assignments(Database& database, UnixMillis cutoff) {
  const std::vector<AssignmentId> unused = database.values(
      "SELECT id FROM assignments WHERE created_at < ?1 AND ifnull(due, 0) < ?1 "
      "AND id NOT IN (SELECT assignment FROM hand_ins WHERE at >= ?1 UNION SELECT assignment FROM drafts WHERE at >= "
      "?1)",
      cutoff);
  database.begin();
  for (const AssignmentId id : unused) coursework_tables::erase_assignment(database, id);
  database.commit();
  return static_cast<int>(unused.size());
}

// A pupil keeps the latest version for an assignment that is still there.
int prune_drafts(Database& database, UnixMillis cutoff) {
  database.begin();
  const int count = database.run(
      "DELETE FROM drafts AS old WHERE at < ? AND (assignment = 0 OR version < "
      "(SELECT max(version) FROM drafts WHERE player = old.player AND assignment = old.assignment))",
      cutoff);
  database.commit();
  return count;
}

int prune_classes(Database& database, UnixMillis cutoff) {
  const std::vector<ClassId> unused = database.values(
      "SELECT id FROM classes WHERE created_at < ?1 "
      "AND id NOT IN (SELECT class FROM tournaments WHERE class IS NOT NULL) "
      "AND id NOT IN (SELECT class FROM assignments UNION SELECT class FROM members JOIN drafts ON player = person) "
      "AND id NOT IN (SELECT class FROM rated_games WHERE ended_at >= ?1) "
      "AND id NOT IN (SELECT m.class FROM members AS m JOIN players AS p ON p.id IN (person, m.bot) "
      "WHERE seen_at >= ?1)",
      cutoff);
  database.begin();
  for (const ClassId id : unused) class_tables::erase_class(database, id);
  database.commit();
  return static_cast<int>(unused.size());
}

int prune_players(Database& database, UnixMillis cutoff) {
  database.begin();
  const int count = database.run(
      "DELETE FROM players WHERE seen_at < ? AND NOT EXISTS (SELECT 1 FROM games WHERE nought_id = players.id) "
      "AND NOT EXISTS (SELECT 1 FROM games WHERE cross_id = players.id) "
      "AND id NOT IN (SELECT player FROM entrants UNION SELECT person FROM members UNION SELECT bot FROM members "
      "UNION SELECT nought_id FROM rated_games UNION SELECT cross_id FROM rated_games "
      "UNION SELECT player FROM hand_ins UNION SELECT player FROM set_marks)",
      cutoff);
  database.run("DELETE FROM former_names WHERE player NOT IN (SELECT id FROM players)");
  database.commit();
  return count;
}

}  // namespace

Pruned prune(const DataFile& file, UnixMillis cutoff) {
  try {
    Database database(file, Database::Role::visitor);
    // One sync at the end serves all the steps, which would otherwise keep a running server waiting for theirs.
    database.sync_each_commit(false);
    if (database.alone()) {
      recover(database);
    } else {
      apply_journal(database);
    }
    database.begin();
    set_aside::erase_older_than(database, cutoff);
    database.commit();
    Pruned pruned;
    pruned.tournaments = prune_tournaments(database, cutoff);
    constexpr int step = 250;
    const GameId last = database.value("SELECT max(id) FROM games").value_or(0);
    for (GameId from = database.value("SELECT min(id) FROM games").value_or(1); from <= last; from += step) {
      database.begin();
      database.run("UPDATE last_ids SET game = max(game, ?)", last);
      pruned.games += database.run(
          "DELETE FROM games WHERE id >= ?1 AND id < ?2 AND result IS NOT NULL AND started_at < ?3 "
          "AND (tournament IS NULL OR tournament NOT IN (SELECT id FROM tournaments))",
          from, std::min(from + step, last + 1), cutoff);
      database.commit();
      // Short transactions, with room between them, keep a running server from waiting.
      if (!database.alone()) std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    // A running server holds the classes and the assignments, and may be about to seat any player.
    if (database.alone()) {
      pruned.assignments = prune_assignments(database, cutoff);
      pruned.drafts = prune_drafts(database, cutoff);
      pruned.classes = prune_classes(database, cutoff);
      pruned.players = prune_players(database, cutoff);
      database.leave_no_trace();
    }
    database.sync();
    return pruned;
  } catch (...) {
    rethrow_for(file);
  }
}

}  // namespace ttt::server
