// A damaged record costs only the requests that need it, and is named.
#include <SQLiteCpp/Database.h>

#include "tests/support/stored_file.hpp"
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

/// A copy of a fixture: game 3 and the tournament Spring are over, and Summer and a casual game are going on.
struct DamagedFile : StoredFile {
  explicit DamagedFile(const std::string& sql, int format = 2) {
    std::filesystem::copy_file(TTT_SOURCE_DIR "/tests/fixtures/format-" + std::to_string(format) + ".db", path);
    apply_journal_and_run(sql);
  }
};

}  // namespace

TEST_CASE("a damaged game fails only the requests that reach it, and the log and backup name it") {
  const std::string change = GENERATE("moves = x'ff'", "rows = 0", "result = 'N'", "nought_id = 999", "number = 7");
  const DamagedFile file("UPDATE games SET " + change + " WHERE id = 3");
  CHECK_HAS(file.faults(), "game 3 ");

  TestHub hub({}, file.path);
  Client& reader = hub.join("Reader", {{"admin_key", TestHub::admin_key}});
  for (const Json& request : {Json{{"type", "list"}}, Json{{"type", "replay"}, {"game", 3}},
                              Json{{"type", "watch"}, {"game", 3}}, Json{{"type", "analyse"}, {"game", 3}}}) {
    Json answer = reader.ask(request);
    CHECK(answer["code"] == "damaged");
    CHECK_HAS(answer.dump(), "game 3 ");
    CHECK_HAS(Json(std::exchange(hub.log, {})).dump(), "game 3 ");
  }
  CHECK(reader.ask({{"type", "list"}, {"before", 3}})["games"].size() == 2);
  CHECK(reader.ask({{"type", "play"}, {"bot", "easy"}})["type"] == "state");
}

TEST_CASE("a damaged tournament that is over fails only the requests about it") {
  const DamagedFile file(GENERATE("UPDATE pairings SET first_entrant = 9 WHERE tournament = 1",
                                  "UPDATE legs SET pairing = 9 WHERE tournament = 1",
                                  "UPDATE tournaments SET k = 0 WHERE id = 1"));
  CHECK_HAS(file.faults(), "tournament 1 ");
  TestHub hub({}, file.path);
  Client& reader = hub.join("Reader", {{"admin_key", TestHub::admin_key}});
  CHECK(reader.ask({{"type", "standings"}, {"tournament", "Spring"}})["code"] == "damaged");
  CHECK(reader.ask({{"type", "standings"}, {"tournament", "Summer"}})["status"] == "running");
}

TEST_CASE("backup reports a move in the journal of a game that is not there") {
  CHECK_HAS(DamagedFile("INSERT INTO journal (entries) VALUES (x'02630000')").faults(), "game 99 is missing");
}

TEST_CASE("a sound file's backup reports nothing") { CHECK(DamagedFile("").faults() == "[]"); }

TEST_CASE("whichever value of an unfinished game or tournament is wrong, the server starts") {
  const DamagedFile sound("", 5);
  std::vector<std::string> changes;
  {
    const SQLite::Database database(sound.path);
    SQLite::Statement columns(database,
                              "SELECT t.name, c.name, c.type FROM sqlite_schema AS t, pragma_table_info(t.name) AS c "
                              "WHERE t.name IN ('games', 'players', 'tournaments', 'entrants', 'pairings', 'legs', "
                              "'members', 'classes', 'rated_games')");
    while (columns.executeStep()) {
      const std::string column = columns.getColumn(1).getString();
      const std::string type = columns.getColumn(2).getString();
      const std::string set = "UPDATE OR IGNORE " + columns.getColumn(0).getString() + " SET " + column + " = ";
      if (type != "INTEGER") changes.push_back(set + (type == "TEXT" ? "'?'" : "x'3f'"));
      if (type != "INTEGER") continue;
      for (const char* flip : {" + 1", " + 64", " - 1099511627776"}) changes.push_back((set + column).append(flip));
    }
  }
  REQUIRE(changes.size() > 100);

  for (const std::string& change : changes) {
    INFO(change);
    const DamagedFile file(change, 5);
    TestHub hub({}, file.path);
    Client& reader = hub.join("Reader", {{"admin_key", TestHub::admin_key}});
    for (const char* type : {"list", "tournaments", "standings", "results"})
      CHECK(!reader.ask({{"type", type}, {"tournament", "Summer"}}).is_null());
    hub.pass(limits::wait_after_restart);
    hub.restart();
  }
}

}  // namespace ttt::test
