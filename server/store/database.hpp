// An open data file: checked before it is touched, migrated, and with its statements kept prepared.
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/types.hpp"
#include "server/store/data_file.hpp"
#include "server/store/data_lock.hpp"

namespace ttt::server {

/// Bytes that are bound as a BLOB.
struct Blob {
  std::string_view bytes;
};

/// One run of a prepared statement.
class Query {
 public:
  explicit Query(SQLite::Statement& statement) : statement_(statement) {}
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { statement_.tryReset(); }

  /// Steps to the next row. Reading a column also moves on to the next one.
  bool next() {
    column_ = 0;
    return statement_.executeStep();
  }
  bool null_ahead() const { return statement_.isColumnNull(column_); }
  std::int64_t integer() { return statement_.getColumn(column_++).getInt64(); }
  int small() { return statement_.getColumn(column_++).getInt(); }
  bool flag() { return integer() != 0; }
  std::string text() { return statement_.getColumn(column_++).getString(); }

  std::optional<std::int64_t> integer_or_null() {
    const bool null = null_ahead();
    const std::int64_t value = integer();
    return null ? std::nullopt : std::optional(value);
  }

 private:
  SQLite::Statement& statement_;
  int column_ = 0;
};

class Database {
 public:
  enum class Role : std::uint8_t {
    server,   ///< The one writer of games: creates the file if need be, and locks other servers out.
    visitor,  ///< Works on an existing file, beside a server if one is running.
    copier,   ///< A visitor that only reads, and so leaves an older format as it is.
  };

  /// Throws std::runtime_error with the cause. A file that it refuses is left as it was.
  Database(const DataFile& file, Role role);

  /// A temporary copy of a file that nobody else has open, such as a new backup, in the newest format.
  explicit Database(const std::string& path);

  /// A second connection, for another thread. `mode` is one of SQLite's OPEN_ flags.
  Database(Database& first, int mode);

  sqlite3* handle() const { return sqlite_->getHandle(); }

  /// Whether opening it brought it to the newest format.
  bool migrated() const { return migrated_; }

  /// Whether this is the only server or visitor that has the file open.
  bool alone() const { return !lock_ || lock_->held(); }

  template <class... Values>
  Query query(std::string_view sql, const Values&... values) {
    SQLite::Statement& statement = prepared(sql);
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    return Query(statement);
  }

  /// Runs a statement that yields no rows, and returns how many it changed.
  template <class... Values>
  int run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
    return sqlite_->getChanges();
  }

  /// The first column of the first row.
  template <class... Values>
  std::optional<std::int64_t> value(std::string_view sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() ? row.integer_or_null() : std::nullopt;
  }

  /// The first column of every row.
  template <class... Values>
  std::vector<std::int64_t> values(std::string_view sql, const Values&... parameters) {
    std::vector<std::int64_t> all;
    for (Query rows = query(sql, parameters...); rows.next();) all.push_back(rows.integer());
    return all;
  }

  /// For a statement that is not worth keeping prepared.
  void run_once(const std::string& sql) { sqlite_->exec(sql); }

  /// Opens a transaction, unless one is open.
  void begin();
  /// Commits the open transaction, if there is one.
  void commit();
  void roll_back();
  bool in_transaction() const { return in_transaction_; }

  /// Waits until every commit so far is on the disk, also those of a process that did not wait for it.
  void sync();
  /// Whether each commit does so.
  void sync_each_commit(bool wanted);

  /// Rewrites the file and empties the log, so that what was deleted is in neither, also after a power cut.
  void leave_no_trace();

 private:
  void lock(const std::string& path, Role role);
  void migrate_from(int version);
  SQLite::Statement& prepared(std::string_view sql);

  template <class T>
  static void bind(SQLite::Statement& statement, int index, const T& value) {
    if constexpr (std::is_integral_v<T>) {
      statement.bind(index, static_cast<std::int64_t>(value));
    } else if constexpr (Worded<T>) {
      bind(statement, index, word(value));
    } else if constexpr (std::is_same_v<T, Blob>) {
      statement.bind(index, value.bytes.empty() ? "" : value.bytes.data(), static_cast<int>(value.bytes.size()));
    } else if constexpr (requires { value.has_value(); }) {
      value ? bind(statement, index, *value) : statement.bind(index);
    } else {
      statement.bind(index, std::string(value));
    }
  }

  std::optional<DataLock> lock_;  ///< None for a database in memory.
  std::shared_ptr<SQLite::Database> sqlite_;
  std::map<std::string, SQLite::Statement, std::less<>> statements_;
  bool in_transaction_ = false;
  bool migrated_ = false;
};

}  // namespace ttt::server
