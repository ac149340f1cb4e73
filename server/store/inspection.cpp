#include "server/store/inspection.hpp"

#include <limits>

#include "server/store/class_tables.hpp"
#include "server/store/disagreements.hpp"
#include "server/store/game_table.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tournament_tables.hpp"

namespace ttt::server {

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
  for (std::string& fault : find_disagreements(database)) faults.push_back(std::move(fault));
  return damage;
}

}  // namespace ttt::server
