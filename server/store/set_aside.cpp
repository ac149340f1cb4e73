#include "server/store/set_aside.hpp"

#include <fmt/core.h>

namespace ttt::server::set_aside {

Item::Item(Database& database, const std::string& fault) : database_(database) {
  database.begin();
  database.run("INSERT INTO set_aside (fault, at) VALUES (?, strftime('%s', 'now') * 1000)", fault);
  id_ = database.value("SELECT last_insert_rowid()").value();
}

void Item::copy_rows(const std::string& table, const std::string& where) {
  std::string key;
  for (const std::string& part :
       database_.texts("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table))
    key += key.empty() ? part : " || ',' || " + part;
  for (const std::string& column : database_.texts("SELECT name FROM pragma_table_info(?)", table)) {
    database_.run_once(
        fmt::format("INSERT INTO set_aside_values SELECT {0}, '{1}', {2}, '{3}', \"{3}\" FROM {1} WHERE {4}", id_,
                    table, key, column, where));
  }
}

void Item::move_rows(const std::string& table, const std::string& where) {
  copy_rows(table, where);
  database_.run_once(fmt::format("DELETE FROM {} WHERE {}", table, where));
}

void Item::keep_journal_entries(std::string_view entries) {
  database_.run("INSERT INTO set_aside_values VALUES (?, 'journal', '', 'entries', ?)", id_, Blob{entries});
}

void retire_id(Database& database, const std::string& kind, std::int64_t id) {
  if (id < impossible_id) database.run(fmt::format("UPDATE last_ids SET {0} = max({0}, ?)", kind), id);
}

std::int64_t last_item(Database& database) { return database.value("SELECT max(id) FROM set_aside").value_or(0); }

std::vector<std::string> faults(Database& database, std::int64_t last_numbered) {
  return database.texts(
      "SELECT fault || iif(id <= ?, ' (set aside as item ' || id || ')', '') FROM set_aside ORDER BY id",
      last_numbered);
}

bool erase(Database& database, std::int64_t item) {
  database.run("DELETE FROM set_aside_values WHERE item = ?", item);
  return database.run("DELETE FROM set_aside WHERE id = ?", item) > 0;
}

void erase_older_than(Database& database, UnixMillis cutoff) {
  database.run("DELETE FROM set_aside_values WHERE item IN (SELECT id FROM set_aside WHERE at < ?)", cutoff);
  database.run("DELETE FROM set_aside WHERE at < ?", cutoff);
}

}  // namespace ttt::server::set_aside
