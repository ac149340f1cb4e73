// A data file that a test makes with a hub, and then damages or looks into.
#pragma once

#include <SQLiteCpp/Database.h>

#include "server/store/maintenance.hpp"
#include "server/store/store.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

struct StoredFile {
  /// The journal is left as it is.
  void run(const std::string& sql) const { SQLite::Database(path, SQLite::OPEN_READWRITE).exec(sql); }
  void apply_journal_and_run(const std::string& sql) const {
    server::open_store({path});
    run(sql);
  }
  std::string value(const std::string& sql) const { return SQLite::Database(path).execAndGet(sql).getString(); }

  /// What `backup` reports, as JSON.
  std::string faults() const {
    const TempFolder elsewhere;
    return Json(server::back_up({path}, elsewhere / "copy.db").faults)
        .dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  /// What a server logs as it starts.
  Words log_of_start() const {
    Words lines;
    server::open_store({path}, [&](const std::string& fault) { lines.push_back(fault); });
    return lines;
  }

  TempFolder folder;
  std::string path = folder / "data.db";
};

}  // namespace ttt::test
