#include "server/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "server/records/records.hpp"
#include "server/store/apply_journal.hpp"
#include "server/store/recovery.hpp"
#include "server/store/schema.hpp"

namespace ttt::server {
namespace {

constexpr int newest_version = schema::migrations.size();
constexpr int busy_timeout_ms = 10'000;

int pragma(SQLite::Database& sqlite, const std::string& name) { return sqlite.execAndGet("PRAGMA " + name).getInt(); }

constexpr const char* use_a_local_disk =
    os::is_windows
        ? "If it is on a network drive, leave --data out, or give it a file on this machine's own disk"
        : "If it is on a network drive, give --data a file on this machine's own disk, such as /var/tmp/ttt/ttt.db";

void apply_migration(SQLite::Database& sqlite, int from_version) {
  sqlite.exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}",
                          schema::migrations.at(static_cast<std::size_t>(from_version)), schema::application_id,
                          from_version + 1));
}

bool is_about_locks(const SQLite::Exception& error) {
  constexpr std::array codes{SQLITE_IOERR_LOCK,    SQLITE_IOERR_RDLOCK, SQLITE_IOERR_SHMOPEN,
                             SQLITE_IOERR_SHMLOCK, SQLITE_IOERR_SHMMAP, SQLITE_PROTOCOL};
  return std::ranges::find(codes, error.getExtendedErrorCode()) != codes.end();
}

/// The SQL of each table and index, sorted.
std::vector<std::string> definitions(SQLite::Database& sqlite) {
  std::vector<std::string> all;
  SQLite::Statement rows(sqlite, "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL");
  while (rows.executeStep()) all.push_back(rows.getColumn(0).getString());
  std::ranges::sort(all);
  return all;
}

/// What a file of each format must have, from format 1 on.
std::vector<std::vector<std::string>> definitions_of_each_format() {
  std::vector<std::vector<std::string>> formats;
  SQLite::Database model(DataFile::in_memory, SQLite::OPEN_READWRITE);
  for (int version = 0; version < newest_version; ++version) {
    apply_migration(model, version);
    formats.push_back(definitions(model));
  }
  return formats;
}

// Returns the file's format, which is 0 for a new file, or throws if it cannot be used. It writes nothing.
int check_format(SQLite::Database& sqlite) {
  const int id = pragma(sqlite, "application_id");
  const int version = pragma(sqlite, "user_version");
  const std::vector<std::string> found = definitions(sqlite);
  if (id == 0 && version == 0 && found.empty()) return 0;
  if (id != schema::application_id) throw std::runtime_error("it is another program's database");
  if (version > newest_version) {
    throw std::runtime_error(
        fmt::format("it is from a newer version of ttt (format {}; this one reads up to {}). Upgrade ttt", version,
                    newest_version));
  }
  static const auto formats = definitions_of_each_format();
  if (version < 1 || !std::ranges::includes(found, formats.at(static_cast<std::size_t>(version - 1)))) {
    throw std::runtime_error("it is damaged: its tables are not as they should be. Restore a backup");
  }
  return version;
}

// SQLite takes any file of one byte for an empty database, and would write over it.
void check_not_a_stub(const std::string& path) {
  const std::string start = os::read_file(path, 100);
  if (!start.empty() && start.size() < 100) throw std::runtime_error("it is not a database, or it is cut short");
}

}  // namespace

Database::Database(const DataFile& file, Role role) : on_disk_(file.path != DataFile::in_memory) {
  if (on_disk_) lock(file.path, role);
  // An absolute path cannot be taken for one of SQLite's "file:" URIs.
  sqlite_ = std::make_shared<SQLite::Database>(
      on_disk_ ? os::absolute_path(file.path) : file.path,
      SQLite::OPEN_READWRITE | (on_disk_ ? SQLite::OPEN_NOMUTEX : SQLite::OPEN_FULLMUTEX), busy_timeout_ms);
  // Closing would otherwise move a refused file's write-ahead log into it.
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  const int version = check_format(*sqlite_);
  if (version < newest_version && !alone() && role != Role::copier)
    throw std::runtime_error("an older ttt server is using it. Upgrade that first");
  if (alone()) {
    sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  } else {
    sqlite3_wal_autocheckpoint(handle(), 0);  // Only the server may make checkpoints: see checkpointer.hpp.
  }
  if (role == Role::copier && version > 0) return;

  // A commit writes and checksums a whole page, however few bytes it changed.
  if (version == 0) sqlite_->exec("PRAGMA page_size = 1024");
  // The change to WAL goes through a rollback journal. EXTRA syncs its deletion, so that no power cut brings it back.
  sqlite_->exec("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = WAL");
  sqlite_->exec("PRAGMA journal_size_limit = 33554432; PRAGMA secure_delete = ON");
  sync_each_commit(file.fsync);
  migrate_from(version);
}

// SQLite makes a temporary file for a database that has no name.
Database::Database(const std::string& path)
    : sqlite_(std::make_shared<SQLite::Database>("", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)) {
  sqlite_->backup(os::absolute_path(path).c_str(), SQLite::Database::BackupType::Load);
  migrate_from(pragma(*sqlite_, "user_version"));
}

// A database in memory has only the one connection, which SQLite lets threads take turns at.
Database::Database(Database& first, int mode)
    : sqlite_(first.on_disk_ ? std::make_shared<SQLite::Database>(first.sqlite_->getFilename(),
                                                                  mode | SQLite::OPEN_NOMUTEX, busy_timeout_ms)
                             : first.sqlite_) {
  value("SELECT 1 FROM last_ids");  // Opens the log now, while there are descriptors to spare.
}

void Database::lock(const std::string& path, Role role) {
  if (role != Role::server && !os::exists(path)) throw std::runtime_error("there is no such file");
  os::ensure_private_file(path);
  const std::string lock_path = os::real_path(path) + ".lock";
  lock_ = os::FileLock::try_lock(lock_path);
  if (!lock_ && role == Role::server) {
    throw DataInUse(fmt::format(
        "data file {}: it is in use by another ttt server. Stop that one, or give this one its own --data", path));
  }
  // The server may be on another machine, and SQLite cannot share a file between machines.
  if (!lock_ && os::FileLock::is_on_network_drive(lock_path)) {
    throw std::runtime_error(
        "it is on a network drive, where it cannot be shared with the server that is using it. Stop that first, or "
        "give the server a --data file on its own disk");
  }
  check_not_a_stub(path);
}

// Only the migrations' own SQL touches an old schema. The journal is applied after them, to the newest one.
void Database::migrate_from(int version) {
  if (version == newest_version) return;
  migrated_ = true;
  begin();
  if (version == 1) sqlite_->exec(schema::note_players_that_format_2_merges);
  for (int from = version; from < newest_version; ++from) apply_migration(*sqlite_, from);
  const JournalDamage damage = apply_sound_part_of_journal(*this);
  if (version == 1) sqlite_->exec(schema::seat_merged_players);
  set_journal_damage_aside(*this, damage);
  commit();
}

SQLite::Statement& Database::prepared(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) found = statements_.try_emplace(std::string(sql), *sqlite_, std::string(sql)).first;
  return found->second;
}

void Database::begin() {
  if (!std::exchange(in_transaction_, true)) run("BEGIN IMMEDIATE");
}

void Database::commit() {
  if (std::exchange(in_transaction_, false)) run("COMMIT");
}

// After a failure, SQLite may have rolled back already.
void Database::roll_back() {
  in_transaction_ = false;
  if (sqlite3_get_autocommit(handle()) == 0) run("ROLLBACK");
}

// Only a commit that changes a page syncs the log. Setting the version always counts as a change.
void Database::sync() {
  sync_each_commit(true);
  sqlite_->exec(fmt::format("PRAGMA user_version = {}", newest_version));
}

void Database::sync_each_commit(bool wanted) {
  sqlite_->exec(wanted ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
}

void Database::leave_no_trace() {
  sqlite_->exec("VACUUM");
  if (value("PRAGMA wal_checkpoint(TRUNCATE)") != 0) throw std::runtime_error("another program is reading it");
  sync();  // With this commit, the log's new length reaches the disk too.
}

void rethrow_for(const DataFile& file) {
  const auto fail = [&](std::string_view cause) {
    return DataError(fmt::format("data file {}: {}", file.path, cause));
  };
  try {
    throw;
  } catch (const DataError&) {
    throw;
  } catch (const DamagedRecord& error) {
    throw fail(fmt::format("it is damaged: {}. Restore a backup", error.what()));
  } catch (const SQLite::Exception& error) {
    if (is_about_locks(error)) throw fail(fmt::format("its file system cannot lock or map it. {}", use_a_local_disk));
    switch (error.getErrorCode()) {
      case SQLITE_NOTADB: throw fail("it is not a database, or its header is corrupt");
      case SQLITE_CONSTRAINT:
      case SQLITE_CORRUPT: throw fail(fmt::format("it is damaged ({}). Restore a backup", error.what()));
      case SQLITE_FULL: throw fail("the disk is full. Free some space and start the server again");
      case SQLITE_IOERR: throw fail("disk I/O error: the disk may be full or failing, or the file at a size limit");
      case SQLITE_BUSY: throw fail("another program is holding it locked");
      default: throw fail(error.what());
    }
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_lock_available || error.code() == std::errc::not_supported ||
        error.code() == std::errc::function_not_supported) {
      throw fail(fmt::format("its file system cannot lock it. {}", use_a_local_disk));
    }
    throw fail(error.code().message());
  } catch (const std::runtime_error& error) {
    throw fail(error.what());
  }
}

}  // namespace ttt::server
