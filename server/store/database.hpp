// An open data file. Opening it locks it, checks it and brings it to the newest format.
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/os/file_lock.hpp"
#include "common/protocol/names.hpp"
#include "server/store/data_file.hpp"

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

  /// Steps to the next row, and returns whether there is one.
  bool next() { return statement_.executeStep(); }

  // These read a column of the present row by its name. They take NULL for 0 or an empty text.
  bool is_null(const char* column) const { return statement_.isColumnNull(column); }
  std::int64_t integer(const char* column) const { return statement_.getColumn(column).getInt64(); }
  int int32(const char* column) const { return statement_.getColumn(column).getInt(); }
  bool flag(const char* column) const { return integer(column) != 0; }
  Millis millis(const char* column) const { return Millis(integer(column)); }
  std::string text(const char* column) const { return statement_.getColumn(column).getString(); }
  Name name() const { return {.text = text("name"), .key = text("name_key")}; }
  std::optional<std::int64_t> integer_or_null(const char* column) const {
    return is_null(column) ? std::nullopt : std::optional(integer(column));
  }

 private:
  friend class Database;
  SQLite::Column first_column() const { return statement_.getColumn(0); }

  SQLite::Statement& statement_;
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
  bool alone() const { return !on_disk_ || lock_; }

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
    if (!row.next() || row.first_column().isNull()) return std::nullopt;
    return row.first_column().getInt64();
  }

  /// The first column of every row.
  template <class... Values>
  std::vector<std::int64_t> values(std::string_view sql, const Values&... parameters) {
    std::vector<std::int64_t> all;
    for (Query rows = query(sql, parameters...); rows.next();) all.push_back(rows.first_column().getInt64());
    return all;
  }

  /// The same, for a column of texts or blobs.
  template <class... Values>
  std::vector<std::string> texts(std::string_view sql, const Values&... parameters) {
    std::vector<std::string> all;
    for (Query rows = query(sql, parameters...); rows.next();) all.push_back(rows.first_column().getString());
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

  /// Waits until every commit so far is on the disk, including those of a process that did not wait for it.
  void sync();
  /// Sets whether each commit waits for the disk.
  void sync_each_commit(bool wanted);

  /// Rewrites the file and empties the log, so that what was deleted is in neither, even after a power cut.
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
      if (value) {
        bind(statement, index, *value);
      } else {
        statement.bind(index);
      }
    } else {
      statement.bind(index, std::string(value));
    }
  }

  bool on_disk_ = false;
  std::optional<os::FileLock> lock_;  ///< On FILE.lock, unless another program has that.
  std::shared_ptr<SQLite::Database> sqlite_;
  std::map<std::string, SQLite::Statement, std::less<>> statements_;
  bool in_transaction_ = false;
  bool migrated_ = false;
};

}  // namespace ttt::server
