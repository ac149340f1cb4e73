// An assignment through the real programs, from setting it to its finals.
#include <csignal>
#include <set>
#include <thread>

#include "tests/e2e/hand_in_folder.hpp"

namespace ttt::test {
namespace {

const std::string first_free = "def choose_move(board, me, k, game):\n    return game['legal'][0]\n";

struct Unit {
  explicit Unit(const Words& server_flags = {}, const Words& wrapper = {})
      : server(server_flags + Words{"--worker-key", "the worker key"}, wrapper) {
    members = Json::parse(teacher({"class", "create", "7b", "Ida", "Omar", "Tess", "--json"}).output)["members"];
  }

  Ran teacher(const Words& words) const { return run(server.client(words), "", {.home = server.home.path()}); }
  Words worker() const { return server.client({"worker", "--worker-key", "the worker key"}); }

  Words hand_in_command(std::size_t member, const std::string& file, const std::string& text) const {
    write_all(computer / file, text);
    return server.client({"hand-in", computer / file, "--assignment", "A", "--code", members[member]["code"]});
  }
  Ran hand_in(std::size_t member, const std::string& file, const std::string& text, const Words& flags = {}) const {
    return run(hand_in_command(member, file, text) + flags);
  }

  /// No event tells of marks, so this asks until the work is done.
  Json final_entries() const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(10);
    while (std::chrono::steady_clock::now() < deadline) {
      Json results = Json::parse(teacher({"assignment", "results", "A", "--json"}).output);
      if (results["waiting"] == 0 && results["pairings_left"] == 0) return results["entries"];
      std::this_thread::sleep_for(std::chrono::milliseconds(200));  // Asking with no pause would starve the worker.
    }
    throw std::runtime_error("the marks or the league never finished");
  }

  RealServer server;
  TempFolder computer;
  Json members;
};

}  // namespace

TEST_CASE("an assignment is set, handed in and closed with commands, and waits where there is no worker") {
  const Unit unit({"--no-worker"});
  write_all(unit.server.home / "task.txt", "\xEF\xBB\xBFWin,\r\nZoë.");
  const Words create{"assignment", "create", "A", "--class", "7b", "--text", "task.txt"};
  CHECK_HAS(unit.teacher(create + Words{"--due", "Friday"}).errors, "--due needs a time");
  CHECK_HAS(unit.teacher(create + Words{"--weights", "speed=1"}).errors, "speed");
  CHECK(Json::parse(unit.teacher(create + Words{"--due", "2020-01-15", "--json"}).output)["text"] == "Win,\nZoë.");
  CHECK_HAS(unit.teacher(create).errors, "has an assignment of that name");

  CHECK_HAS(unit.hand_in(0, "essay.txt", "No program.").errors, "has no source file");
  CHECK_HAS(unit.hand_in(0, "bot.py", first_free).output, "version 1 of Ida's work for A. It is late.");
  Process waiting(errors_to_output + unit.hand_in_command(1, "bot.py", first_free) + Words{"--wait"});
  waiting.expect("It is stored, and waits.");
  CHECK(unit.teacher({"assignment", "close", "A"}).status == 0);
  CHECK_HAS(unit.hand_in(2, "bot.py", first_free).errors, "has closed");

  CHECK(unit.teacher({"assignment", "set-mark", "A", "Omar", "65"}).status == 0);
  Json entries = Json::parse(unit.teacher({"assignment", "results", "A", "--json"}).output)["entries"];
  CHECK(entries[0]["status"] == "waiting");
  CHECK(entries[2]["status"] == "missing");
  CHECK_HAS(unit.teacher({"assignment", "export", "A"}).output, "Omar,waiting,65");
  CHECK_HAS(unit.teacher({"class", "export", "7b"}).output, "Omar,,0,65");
  CHECK(unit.teacher({"assignment", "download", "A", "in"}).status == 0);
  CHECK(read_all(unit.server.home / "in/Ida/bot.py") == first_free);
  CHECK(unit.teacher({"assignment", "download", "A", "in"}).status == 1);
  CHECK(unit.teacher({"assignment", "delete", "A"}).status == 2);
  CHECK(unit.teacher({"assignment", "delete", "A", "--yes"}).status == 0);
  CHECK(waiting.finish() == 1);
}

TEST_CASE("where there is no sandbox, the server's own worker runs nothing, and the pupil is told why") {
  const Unit unit({}, under_wine ? Words{} : Words{"env", "PATH=/nowhere"});
  unit.teacher({"assignment", "create", "A", "--class", "7b"});
  Process waiting(errors_to_output + unit.hand_in_command(0, "bot.py", first_free) + Words{"--wait"});
  waiting.expect("The server could not start a worker: there is no sandbox here");
  unit.teacher({"assignment", "delete", "A", "--yes"});
  CHECK(waiting.finish() == 1);
}

TEST_CASE("a source file is handed in with the files that it uses, and not with one that it merely has a word of") {
  const Unit unit({"--no-worker"});
  unit.teacher({"assignment", "create", "A", "--class", "7b"});
  for (const char* name : {"board.py", "diary", "helper.py", "table.txt"}) write_all(unit.computer / name, "x = 1\n");
  const Ran ran = unit.hand_in(0, "bot.py", "import helper\n# See my diary.\nopen('table.txt')\n" + first_free);
  CHECK_HAS(ran.errors, "Handing in bot.py, helper.py, table.txt\n");
}

TEST_CASE("a server starts a worker by itself, whose marks are those of ttt grade, and which plays the finals",
          "[sandbox]") {
  const Unit unit;
  unit.teacher({"assignment", "create", "A", "--class", "7b", "--seed", "5", "--games", "2"});
  CHECK_HAS(unit.hand_in(0, "bot.py", perfect_function(), {"--wait"}).output, "Mark: 100");
  unit.hand_in(1, "bot.py", first_free);
  const std::string printed = unit.hand_in(2, "bot.py", "def choose_move(", {"--wait", "--json"}).output;
  Json after_receipt = Json::parse(printed.substr(printed.find('\n')));
  CHECK(after_receipt["status"] == "build_failed");
  CHECK(after_receipt["mark"] == 0);
  Json entries = unit.final_entries();
  CHECK(entries[0]["rank"] == 1);
  CHECK(entries[1]["rank"] == 2);
  CHECK(entries[2]["status"] == "build_failed");

  unit.teacher({"assignment", "download", "A", "in"});
  Json graded = Json::parse(
      run({ttt_program, "grade", "in", "--seed", "5", "--games", "2", "--json"}, "", {.home = unit.server.home.path()})
          .output)["entries"];
  REQUIRE(graded.size() == 3);
  for (std::size_t place = 0; place < graded.size(); ++place) {
    for (const char* field : {"name", "status", "mark", "parts", "scores", "faults"})
      CHECK(entries[place][field] == graded[place][field]);
  }

  unit.teacher({"tournament", "create", "F", "--class", "7b", "--format", "round_robin", "--break-ms", "0"});
  Peer projector(unit.server.port, "", {{"guest", true}, {"code", unit.members[2]["code"]}});
  projector.ask({{"type", "watch"}, {"tournament", "F"}});
  CHECK(unit.teacher({"assignment", "finals", "A", "--tournament", "F"}).status == 0);
  while (projector.next("standings")["standings"].size() < 2) {
  }
  unit.teacher({"tournament", "start", "F"});
  CHECK(projector.next("tournament_over")["standings"][0]["name"] == "Ida (bot)");
}

TEST_CASE("killing the worker, and then the server, loses no hand-in and counts no game twice", "[sandbox]") {
  Unit unit({"--no-worker"});
  unit.teacher({"assignment", "create", "A", "--class", "7b", "--ready", "win-or-block", "--games", "2"});
  for (std::size_t member = 0; member < 3; ++member) unit.hand_in(member, "bot.py", perfect_function());
  CHECK_HAS(run(unit.server.client({"worker", "--worker-key", "wrong"})).errors, "key");

  const Words one_at_a_time = errors_to_output + unit.worker() + Words{"--jobs", "1"};
  Process killed(one_at_a_time);
  killed.expect("marked");
  killed.signal(SIGKILL);
  Process worker(one_at_a_time);
  worker.expect("marked");
  unit.server.restart(SIGKILL);
  for (const Json& entry : unit.final_entries()) CHECK(entry["mark"] == 100);
  Json league = Json::parse(unit.teacher({"assignment", "league", "A", "--json"}).output);
  CHECK(league["standings"].size() == 6);
  for (const Json& line : league["standings"])
    CHECK(line["wins"].get<int>() + line["ties"].get<int>() + line["losses"].get<int>() == 5 * 6);
  worker.signal(SIGTERM);
  worker.finish();
}

TEST_CASE("on a larger board, the feedback shows none of the positions that are marked", "[sandbox]") {
  const Unit unit;
  const Words scheme{"--size", "4x4", "--k", "4", "--seed", "77", "--games", "2", "--weights", "puzzles=1"};
  unit.teacher(Words{"assignment", "create", "A", "--class", "7b"} + scheme);
  // It tries to smuggle out each position, in what it prints and in what it raises.
  const std::string smuggler = R"(def choose_move(board, me, k, game):
    seen = "seen:" + "".join(board)
    print(seen)
    if "".join(board).count(".") == 9: raise ValueError(seen)
    return game["legal"][0]
)";
  const auto smuggled = [](const std::string& page) {
    std::set<std::string> positions;
    for (auto at = page.find("seen:"); at != std::string::npos; at = page.find("seen:", at + 1))
      positions.insert(page.substr(at, 21));
    return positions;
  };
  const auto shown_for = [&](const std::string& assignment) {
    write_all(unit.computer / "bot.py", smuggler);
    run(unit.server.client({"hand-in", unit.computer / "bot.py", "--assignment", assignment, "--code",
                            unit.members[0]["code"], "--wait"}));
    Peer ida(unit.server.port, "", {{"guest", true}, {"code", unit.members[0]["code"]}});
    return smuggled(ida.ask({{"type", "load_feedback"}, {"assignment", assignment}})["html"]);
  };
  // What a pupil is shown does not depend on the secret seed, so it can tell them nothing about it.
  unit.teacher({"assignment", "create", "B", "--class", "7b", "--size", "4x4", "--k", "4", "--seed", "78", "--games",
                "2", "--weights", "puzzles=1"});
  const std::set<std::string> shown = shown_for("A");
  CHECK(shown.size() > 1);
  CHECK(shown_for("B") == shown);
}

}  // namespace ttt::test
