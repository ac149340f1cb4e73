// The tables `set_aside` and `set_aside_values`, which keep damaged rows where nothing takes them for records.
#pragma once

#include <string>
#include <vector>

#include "server/records/records.hpp"
#include "server/store/database.hpp"

namespace ttt::server::set_aside {

/// No real record's number is as high, and counting on from a damaged one could overflow.
inline constexpr std::int64_t impossible_id = std::int64_t{1} << 40;

/// One fault, and the rows that go with it. `where` is a condition in SQL.
class Item {
 public:
  /// It opens a transaction, unless one is open.
  Item(Database& database, const std::string& fault);

  void copy_rows(const std::string& table, const std::string& where);
  void move_rows(const std::string& table, const std::string& where);
  void keep_journal_entries(std::string_view entries);

 private:
  Database& database_;
  std::int64_t id_ = 0;
};

/// Makes sure that a number is never given to another record. `kind` is a column of `last_ids`.
void retire_id(Database& database, const std::string& kind, std::int64_t id);

std::int64_t last_item(Database& database);
/// A sentence for each item. Those up to `last_numbered` say that they are set aside, and as which item.
std::vector<std::string> faults(Database& database, std::int64_t last_numbered);

/// False if there is no such item.
bool erase(Database& database, std::int64_t item);
void erase_older_than(Database& database, UnixMillis cutoff);

}  // namespace ttt::server::set_aside
