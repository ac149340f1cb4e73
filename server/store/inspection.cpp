#include "server/store/inspection.hpp"

#include <limits>

#include "server/store/class_tables.hpp"
#include "server/store/disagreements.hpp"
#include "server/store/game_table.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tournament_tables.hpp"

namespace ttt::server {

std::vector<std::string> find_damage(const std::string& path) {
  Database database(path);
  const std::int64_t last_item_in_file = database.migrated() ? 0 : set_aside::last_item(database);
  std::vector<std::string> faults;
  const auto check_each = [&](std::string_view select, const auto& check) {
    for (Query rows = database.query(select); rows.next();) {
      try {
        check(rows);
      } catch (const std::runtime_error& error) {
        faults.emplace_back(error.what());
      }
    }
  };
  check_each("PRAGMA integrity_check", [&](Query& row) {
    if (const std::string verdict = row.text(); verdict != "ok") faults.push_back("SQLite reports: " + verdict);
  });
  try {
    recover(database);
  } catch (const SQLite::Exception& error) {
    faults.push_back(std::string("a server cannot start on it: ") + error.what());
    return faults;
  }
  for (std::string& fault : set_aside::faults(database, last_item_in_file)) faults.push_back(std::move(fault));
  check_each("SELECT id FROM games", [&](Query& row) {
    if (const auto record = game_table::read(database, row.integer())) game_of(*record);
  });
  check_each("SELECT id FROM tournaments", [&](Query& row) { tournament_tables::read(database, row.integer()); });
  check_each("SELECT id FROM classes", [&](Query& row) {
    class_tables::read_rated_games(database, row.integer(), 0, std::numeric_limits<int>::max());
  });
  for (std::string& fault : find_disagreements(database)) faults.push_back(std::move(fault));
  return faults;
}

}  // namespace ttt::server
