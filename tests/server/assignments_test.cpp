// Setting an assignment, handing in, and who sees the marks.
#include "common/protocol/base64.hpp"
#include "common/protocol/limits.hpp"
#include "server/store/maintenance.hpp"
#include "tests/support/course.hpp"
#include "tests/support/stored_file.hpp"

namespace ttt::test {

using namespace std::chrono_literals;

TEST_CASE("the last hand-in counts, late work is marked as late, and a closed assignment takes none") {
  Course course({"Ida", "Omar", "Tess"}, "");
  course.about("change_assignment", {{"due", course.hub.now().wall + 1000}});
  CHECK(course.hand_in("Ida", "90")["late"] == false);
  course.hub.pass(2s);
  CHECK(course.hand_in("Ida", "90")["late"] == false);  // It is the same file again, so it is the same version.
  CHECK(course.hand_in("Omar", "70")["late"] == true);
  CHECK(course.hand_in("Omar", "60")["version"] == 2);
  course.restart();
  CHECK(course.entry_of("Omar")["status"] == "waiting");
  CHECK(course.entry_of("Tess")["status"] == "missing");
  CHECK(course.as("Ida", "load_feedback")["cause"] == "not_marked_yet");

  MockWorker(course.hub).work();
  course.about("change_assignment", {{"closed", true}});
  course.restart();
  CHECK(course.hand_in("Tess", "50")["cause"] == "assignment_closed");
  CHECK(course.entry_of("Ida")["mark"] == 90);
  CHECK(course.entry_of("Omar")["mark"] == 60);
  CHECK(course.as("Omar", "load_feedback", {{"version", 1}})["html"] == "<p>The page for 70");
  course.about("change_assignment", {{"due", 0}});
  CHECK(course.entry_of("Omar")["late"] == false);
}

TEST_CASE("the teacher's own mark outlasts a new version and marking again, and is in the term's report") {
  Course course({"Ida"}, "");
  MockWorker worker(course.hub);
  course.hand_in("Ida", "40");
  worker.work();
  course.about("set_mark", {{"player", "Ida"}, {"mark", 55}});
  course.hand_in("Ida", "45");
  worker.work();
  course.about("mark_again");
  course.restart();
  CHECK(course.about("assignment_results")["waiting"] == 2);
  CHECK(course.entry_of("Ida")["automatic_mark"] == 45);
  CHECK(course.order("class_report")["pupils"][0]["marks"] == Json::array({55}));
  CHECK(course.about("set_mark", {{"player", "Ida"}, {"mark", 101}})["field"] == "mark");
  course.about("set_mark", {{"player", "Ida"}});
  CHECK(course.entry_of("Ida")["mark"] == 45);
}

TEST_CASE("code, marks and feedback are for their author and the teacher, and the seed is for nobody") {
  Course course({"Ida", "Omar"});
  course.order("create_class", {{"class", "8a"}, {"names", {"Tess"}}});
  course.about("create_assignment", {{"assignment", "B"}, {"seed", 987'654'321}});
  course.hand_in("Ida", "77");
  MockWorker(course.hub).work();
  Client& tess = course.hub.join("", {{"code", course.code_of("Tess", "8a")}});
  Client& stranger = course.hub.join("Stranger");

  for (const char* type : {"assignment", "load_hand_in", "load_feedback", "lost_games", "assignment_results"}) {
    CAPTURE(type);
    const Json request{{"type", type}, {"assignment", "A"}, {"class", "7b"}, {"player", "Ida"}};
    CHECK(course.teacher->ask(request)["type"] != "error");
    for (Client* other : {&course.sign_in("Omar"), &tess, &stranger}) CHECK(other->ask(request)["code"] == "forbidden");
  }
  for (const char* type : {"league", "assignments", "assignment"}) {
    CAPTURE(type);
    CHECK(!has(course.as("Omar", type).dump(), "77"));
    CHECK(!has(course.as("Omar", type, {{"assignment", "B"}}).dump(), "987654321"));
    for (Client* other : {&tess, &stranger})
      CHECK(other->ask({{"type", type}, {"assignment", "A"}, {"class", "7b"}})["code"] == "forbidden");
  }
}

TEST_CASE("two classes may use one name for an assignment, and each has a seed of its own") {
  Course course({"Ida"});
  course.order("create_class", {{"class", "8a"}, {"names", {"Tess"}}});
  CHECK(course.about("create_assignment", {{"assignment", "a"}})["cause"] == "assignment_exists");
  CHECK(course.about("create_assignment", {{"class", "8a"}})["class"] == "8a");
  CHECK(course.teacher->ask({{"type", "league"}, {"assignment", "A"}})["cause"] == "which_class");

  MockWorker worker(course.hub, 2);
  course.hand_in("Ida", "1");
  course.hub.join("", {{"code", course.code_of("Tess", "8a")}})
      .ask({{"type", "hand_in"}, {"assignment", "A"}, {"file", "bot.py"}, {"data", to_base64("1")}});
  REQUIRE(worker.jobs().size() == 2);
  CHECK(worker.jobs()[1]["scheme"]["seed"] != worker.jobs()[2]["scheme"]["seed"]);
}

TEST_CASE("a file comes in pieces, and is refused past the limits on size, rate and versions") {
  Course course({"Ida"});
  Client& ida = course.sign_in("Ida");
  const auto upload = [&](std::size_t offset, const std::string& bytes) {
    return ida.ask({{"type", "upload"}, {"offset", offset}, {"data", to_base64(bytes)}});
  };
  upload(0, "ab");
  CHECK(upload(5, "cd")["cause"] == "upload_broken");
  CHECK(ida.ask({{"type", "hand_in"},
                 {"assignment", "A"},
                 {"file", "../x/bot.py"},
                 {"offset", 2},
                 {"data", "Y2Q="}})["bytes"] == 4);
  Json stored = course.as("Ida", "load_hand_in");
  CHECK(stored["data"] == to_base64("abcd"));
  CHECK(!has(stored["file"].get<std::string>(), "/"));

  const std::string piece(limits::piece_bytes, 'x');
  std::size_t offset = 0;
  for (; offset + piece.size() <= limits::hand_in_bytes; offset += piece.size())
    REQUIRE(upload(offset, piece)["type"] == "done");
  CHECK(upload(offset, piece)["cause"] == "too_large");
  CHECK(course.hand_in("Ida", "")["field"] == "data");

  for (int version = 2; version <= 20; ++version)
    REQUIRE(course.hand_in("Ida", std::to_string(version))["late"] == false);
  CHECK(course.hand_in("Ida", "21")["cause"] == "too_soon");
  for (int version = 21; version <= 100; ++version) {
    course.hub.pass(limits::hand_ins.interval);
    REQUIRE(course.hand_in("Ida", std::to_string(version))["version"] == version);
  }
  CHECK(course.hand_in("Ida", "101")["cause"] == "too_many_versions");
}

TEST_CASE("forget, prune and backup cover code, marks and feedback") {
  const StoredFile file;
  server::UnixMillis end = 0;
  {
    Course course({"Ida", "Omar"}, file.path);
    for (const std::string name : {"Ida", "Omar"}) {
      course.as(name, "save_code", {{"language", "python"}, {"text", "the draft of " + name.substr(1)}});
      course.hand_in(name, "50 the hand-in of " + name.substr(1));
    }
    MockWorker(course.hub).work();
    end = course.hub.now().wall;
  }
  CHECK(file.faults() == "[]");

  server::forget({file.path}, *parse_name("Ida"));
  CHECK(file.faults() == "[]");
  for (const char* trace : {"draft of da", "hand-in of da"}) CHECK(!has(read_all(file.path), trace));
  for (const char* kept : {"draft of mar", "hand-in of mar"}) CHECK(has(read_all(file.path), kept));
  CHECK(file.value("SELECT count(*) FROM markings") == "1");
  CHECK(server::prune({file.path}, end - 1).assignments == 0);

  SECTION("backup finds a file that has changed") {
    file.run("UPDATE hand_in_files SET contents = CAST('other' AS BLOB)");
    CHECK_HAS(file.faults(), "hand-in");
  }
  SECTION("prune deletes what is old") {
    CHECK(server::prune({file.path}, end + 1).assignments == 1);
    CHECK(!has(read_all(file.path), " of mar"));
    CHECK(file.faults() == "[]");
  }
}

TEST_CASE("deleting an assignment or its class deletes the work for it, and withdraws its jobs") {
  const StoredFile file;
  {
    Course course({"Ida"}, file.path);
    course.as("Ida", "save_code", {{"language", "python"}, {"text", "draft"}});
    course.hand_in("Ida", "50");
    MockWorker worker(course.hub);
    CHECK(course.about(GENERATE("delete_assignment", "delete_class"))["type"] == "done");
    CHECK(worker.job()["withdrawn"] == true);
    CHECK(worker.mark(50)["type"] == "done");
  }
  for (const std::string table : {"assignments", "drafts", "hand_ins", "hand_in_files", "markings"})
    CHECK(file.value("SELECT count(*) FROM " + table) == "0");
}

}  // namespace ttt::test
