#include "server/store/store.hpp"

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include "server/store/maintenance.hpp"
#include "server/store/tables.hpp"
#include "tests/support/lesson.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

void run_sql(const std::string& path, const char* sql) {
  SQLite::Database(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

void check_refused(const std::string& path, std::string_view cause) {
  const std::string before = read_all(path);
  try {
    server::open_store({path});
    FAIL("it was opened");
  } catch (const server::DataError& error) {
    CHECK_HAS(error.what(), path);
    CHECK_HAS(error.what(), cause);
  }
  CHECK((read_all(path) == before));
}

}  // namespace

TEST_CASE("a data file that cannot be used is refused by name and left as it was") {
  const TempFolder folder;
  const std::string path = folder / "data.db";
  SECTION("text") {
    write_all(path, std::string(GENERATE(1U, 50U, 5000U), 'x'));
    check_refused(path, "not a database");
  }
  SECTION("another program's") {
    run_sql(path, "CREATE TABLE recipes (name)");
    check_refused(path, "another program's");
  }
  SECTION("newer") {
    server::open_store({path});
    run_sql(path, "PRAGMA user_version = 99");
    check_refused(path, "newer version");
  }
  SECTION("a table missing") {
    server::open_store({path});
    run_sql(path, "DROP TABLE players");
    check_refused(path, "damaged");
  }
  SECTION("a schema that is garbage") {
    server::open_store({path});
    write_all(path, read_all(path).replace(100, 3000, 3000, '\xEE'));
    check_refused(path, "damaged");
  }
  SECTION("in use") {
    const auto first = server::open_store({path});
    check_refused(path, "in use");
  }
}

TEST_CASE("tokens are not stored as they are") {
  const TempFolder folder;
  std::string token;
  {
    TestHub hub({}, folder / "data.db");
    token = hub.join("Adalberta").token;
  }
  const std::string bytes = read_all(folder / "data.db");
  CHECK(has(bytes, "Adalberta"));
  CHECK(!has(bytes, token));
}

TEST_CASE("a backup of a running server holds every move told so far") {
  const TempFolder folder;
  TestHub hub({}, folder / "data.db");
  auto [ada, bo] = hub.pair();
  ada.move(2, 1);
  server::back_up({folder / "data.db"}, folder / "copy.db");
  CHECK_THROWS_AS(server::back_up({folder / "data.db"}, folder / "copy.db"), server::DataError);
  CHECK(TestHub({}, folder / "copy.db").join("Bo", {{"token", bo.token}}).state == bo.state);
}

TEST_CASE("prune beside a server makes no checkpoint, so it cannot race with the server's") {
  const TempFolder folder;
  const server::DataFile file{folder / "data.db"};
  {
    TestHub hub({}, file.path);
    auto [ada, bo] = hub.pair();
    win_top_row(ada, bo);
  }
  // Enough that deleting them passes the size of log at which SQLite would make one by itself.
  run_sql(file.path,
          "WITH RECURSIVE numbers (n) AS (VALUES (2) UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000) "
          "INSERT INTO games (id, nought_id, cross_id, started_at, rows, cols, k, exact, number, games, nought_halves, "
          "cross_halves, private, moves, result, reason) "
          "SELECT n, 1, 2, 0, 3, 3, 3, 0, 1, 1, 0, 0, 0, x'', 'O', 'resign' FROM numbers");
  const auto running = server::open_store(file);
  const auto written = std::filesystem::last_write_time(file.path);
  CHECK(server::prune(file, 1).games == 19'999);
  CHECK(std::filesystem::file_size(file.path + "-wal") > 1'024'000);
  CHECK((std::filesystem::last_write_time(file.path) == written));
}

TEST_CASE("the endings of a large round leave the journal a part at a time") {
  const TempFolder folder;
  const server::DataFile file{folder / "data.db"};
  const auto store = server::open_store(file);
  std::vector<server::GameHeader> round;
  for (GameId id = 1; id <= 600; ++id) {
    round.push_back({.id = id, .players = {2 * id, (2 * id) + 1}});
    store->save_start(round.back());
  }
  store->commit();
  for (const server::GameHeader& game : round) {
    store->save_ending(game, {{Result::tie, Reason::resign}});
    store->commit();
  }
  server::Database reader(file, server::Database::Role::copier);
  CHECK(reader.value("SELECT count(*) FROM games WHERE result IS NULL").value() <= 250);
}

TEST_CASE("each kind of list reads only as much as it returns, however many games there are") {
  const TempFolder folder;
  const server::DataFile file{folder / "data.db"};
  server::Database database(file, server::Database::Role::server);
  database.run(
      "INSERT INTO players (id, name, name_key, first_key, token_hash, seen_at) "
      "VALUES (1, 'a', 'a', 'a', x'', 0), (2, 'b', 'b', 'b', x'', 0), (3, 'c', 'c', 'c', x'', 0)");
  database.run(
      "WITH RECURSIVE numbers (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000) "
      "INSERT INTO games (id, nought_id, cross_id, started_at, rows, cols, k, exact, number, games, nought_halves, "
      "cross_halves, room, room_key, private, moves, result, reason) "
      "SELECT n, 1, 2, 0, 3, 3, 3, 0, 1, 1, 0, 0, 'lab', 'lab', n > 10, x'', 'O', 'resign' FROM numbers");
  int steps = 0;
  const auto count_step = [](void* counter) {
    ++*static_cast<int*>(counter);
    return 0;
  };
  sqlite3_progress_handler(database.handle(), 1, count_step, &steps);

  using Flag = std::optional<bool>;
  server::GameQuery query{.finished = GENERATE(Flag(), Flag(true), Flag(false)), .limit = 5};
  if (const int player = GENERATE(0, 1, 3)) query.player = player;
  if (GENERATE(false, true)) query.room_key = "lab";
  query.with_private = GENERATE(false, true);
  const bool finds_any = query.finished != false && query.player != 3;
  CHECK(server::game_table::select(database, query).size() == (finds_any ? 5 : 0));
  CHECK(steps < 2000);
}

TEST_CASE("the games of built-in players that format 1 stored apart are one player's") {
  const TempFolder folder;
  std::filesystem::copy_file(TTT_SOURCE_DIR "/tests/fixtures/format-1.db", folder / "data.db");
  run_sql(
      folder / "data.db",
      "WITH copies (n) AS (VALUES (101), (102)) "
      "INSERT INTO players (id, name, name_key, first_key, token_hash, seen_at, bot) "
      "SELECT n, 'hard bot', 'hard bot', '', x'', n, 'hard' FROM copies; "
      "INSERT INTO games (id, nought_id, cross_id, started_at, rows, cols, k, exact, number, games, nought_halves, "
      "cross_halves, private, moves, result, reason) "
      "SELECT id, 1, id, 0, 3, 3, 3, 0, 1, 1, 0, 0, 0, x'', 'X', 'resign' FROM players WHERE id > 100; "
      // Game 103, between players 102 and 1, starts and is resigned in the journal.
      "INSERT INTO journal (entries) VALUES (x'0167660100030303000001010000000000'), (x'036700014f0672657369676e')");
  TestHub hub({}, folder / "data.db");
  CHECK(hub.join("Reader").ask({{"type", "list"}, {"player", "hard bot"}})["games"].size() == 3);
}

TEST_CASE("pruning a tournament makes none of its later games public, unless it was for everyone") {
  const TempFolder folder;
  const server::DataFile file{folder / "data.db"};
  const std::string audience = GENERATE("everyone", "entrants", "class");
  server::UnixMillis created = 0;
  {
    Lesson lesson("round_robin", 2, {{"games", 1}}, file.path);
    created = lesson.hub.now().wall;
    lesson.hub.pass(1h);
    lesson.order("start_tournament");
    REQUIRE(lesson.play_to_the_end()["status"] == "finished");
  }
  run_sql(file.path, ("UPDATE tournaments SET audience = '" + audience + "'").c_str());
  const server::Pruned pruned = server::prune(file, created + 1);
  CHECK(pruned.tournaments == 1);
  CHECK(pruned.games == 0);
  CHECK(server::back_up(file, folder / "copy.db").faults.empty());
  {
    // The next tournament is for everyone, and must not get its number.
    Lesson next("swiss", 0, Json::object(), file.path);
    CHECK(next.hub.storage().shows_game_to({}, 1) == (audience == "everyone"));
    CHECK(next.hub.storage().games({.viewer = {}}).size() == (audience == "everyone" ? 1 : 0));
    CHECK(next.hub.storage().shows_game_to({.player = 1}, 1));
  }
  CHECK(server::prune(file, created + Millis(2h).count()).games == 1);
}

TEST_CASE("pruning takes only old finished games, and their numbers are not used again") {
  const TempFolder folder;
  const server::DataFile file{folder / "data.db"};
  server::UnixMillis end = 0;
  {
    TestHub hub({}, file.path);
    auto [ada, bo] = hub.pair({{"games", 3}});
    hub.pass(1h);
    win_top_row(ada, bo);
    win_top_row(bo, ada);
    CHECK(server::prune(file, hub.now().wall).games == 1);
    CHECK(server::prune(file, hub.now().wall + 1).games == 1);
    win_top_row(ada, bo);
    CHECK(ada.ask({{"type", "list"}})["games"].size() == 1);
    end = hub.now().wall + 1;
  }
  CHECK(server::prune(file, end).players == 2);
  CHECK(TestHub({}, file.path).pair().first.state["game"] == 4);
}

}  // namespace ttt::test
