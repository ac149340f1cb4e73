#include "server/store/store.hpp"

#include <SQLiteCpp/Database.h>

#include "server/store/maintenance.hpp"
#include "tests/support/test_hub.hpp"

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
  SECTION("a journal that is garbage") {
    server::open_store({path});
    run_sql(path, "INSERT INTO journal (entries) VALUES (x'63ff')");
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
