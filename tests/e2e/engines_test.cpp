// Both ends of the Gomocup protocol: engines with the habits of real ones, and `ttt engine`.
#include <filesystem>
#include <regex>

#include "tests/e2e/mock_match.hpp"

namespace ttt::test {
namespace {

std::string quirky(const std::string& quirk) {
  return "gomocup:python3 '" TTT_SOURCE_DIR "/tests/mocks/quirky_engine.py' " + quirk;
}

Ran match_in(const TempFolder& home, const Words& arguments) {
  return run(Words{ttt_program, "match", "--size", "6x6", "--k", "5", "--jobs", "1"} + arguments, "",
             {.home = home.path()});
}

std::string answers_to(const std::string& commands) {
  const Ran ran = run({ttt_program, "engine"}, commands);
  CHECK(ran.status == 0);
  return ran.output;
}

}  // namespace

TEST_CASE("ttt engine answers an open three on several threads") {
  const Ran ran = run({ttt_program, "engine", "--threads", "3"},
                      "START 15\nINFO timeout_turn 100\nBOARD\n6,7,2\n0,0,1\n7,7,2\n14,0,1\n8,7,2\nDONE\nEND\n");
  CHECK(ran.status == 0);
  CHECK((ran.output == "OK\n5,7\n" || ran.output == "OK\n9,7\n"));
}

TEST_CASE("no habit of a real engine costs it a game") {
  const std::string quirk = GENERATE("deaf", "nameless", "deaf-and-nameless", "disturbed", "broken-message",
                                     "trailing-text", "strict", "banner", "starts-once", "endless");
  const TempFolder home;
  const Ran ran = match_in(home, {quirky(quirk), "medium", "--games", "3", "--openings", "2", "--json"});
  INFO(quirk << '\n' << ran.errors << read_all(home / "commands"));
  const Json games = Json::parse(ran.output)["games"];
  CHECK(games.size() == 3);
  CHECK(std::ranges::all_of(games, on_the_board));
  CHECK(count_of("\n" + read_all(home / "commands"), "\nSTART") == (quirk == "starts-once" ? 3 : 1));
}

TEST_CASE("an engine that does not play the board stops the match, and loses nothing") {
  const TempFolder home;
  const Ran refused = match_in(home, {quirky("only-15"), "random"});
  CHECK(refused.status == 1);
  CHECK_HAS(refused.errors, "does not play on a 6x6 board. It said: ERROR only 15");
  const Ran silent = run({ttt_program, "match", quirky("none"), "random", "--size", "6x7", "--start-ms", "0"});
  CHECK(silent.status == 1);
  CHECK_HAS(silent.errors, "It did not answer RECTSTART");
}

TEST_CASE("an engine is shown by its own name, and gets its own options and both limits") {
  const TempFolder home;
  const Ran ran = match_in(
      home, {"new=" + quirky("none"), mock("gomocup", "fine"), "--games", "1", "--clock", "10+0", "--move-ms", "9000",
             "--info", "new:threads=2", "--info", "max_memory=5", "--log", "log.txt", "--sgf", "games.sgf"});
  CHECK_HAS(ran.output, "Quirky 1.5");
  CHECK_HAS(read_all(home / "games.sgf"), "PB[new]");
  const std::string log = read_all(home / "log.txt");
  CHECK(std::regex_search(log, std::regex(R"(^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z game 1 new <- START 6\n)")));
  CHECK_HAS(log, "new -> OK\n");
  CHECK_HAS(log, "new <- INFO threads 2\n");
  CHECK(count_of(log, "INFO threads") == 1);
  CHECK(count_of(log, "INFO max_memory") == 2);
  for (const char* info : {"max_memory 5\n", "timeout_turn 9000\n", "timeout_match 600000\n"})
    CHECK(count_of(log, info) == 2);
  CHECK_HAS(log, "INFO time_left 600000\n");
  CHECK_HAS(match_in(home, {quirky("none"), "easy", "--info", "old:a=1"}).errors, "is for no gomocup: player");
}

TEST_CASE("a seated engine is told less than its allowance, since its move has yet to travel") {
  const RealServer server;
  const TempFolder home;
  const Words seat{"bot", quirky("deaf"), "--bot", "medium", "--size", "6x6", "--k", "5", "--move-ms", "60000"};
  CHECK(run(server.client(seat), "", {.home = home.path()}).status == 0);
  CHECK_HAS(read_all(home / "commands"), "INFO timeout_turn 59750");
}

TEST_CASE("ttt engine answers a manager's commands, and explains those that it cannot obey") {
  CHECK(answers_to("ABOUT\r\nEND\r\nABOUT\r\n").starts_with(R"(name="ttt", version=)"));
  const std::string four_of_its_own = "BOARD\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n0,0,2\n0,2,2\n2,2,2\n4,2,2\nDONE\n";
  CHECK(answers_to("RECTSTART 9,5\n" + four_of_its_own + "TAKEBACK 5,0\nRESTART\n") == "OK\n5,0\nOK\nOK\n");
  CHECK(answers_to("BEGIN\nSTART 4\nSTART 9\nTURN 9,0\nDANCE\nINFO rule 4\nBEGIN\n") ==
        "ERROR there has been no START\nERROR a side must be from 5 to 32\nOK\nERROR 9,0 is not a cell of the board\n"
        "UNKNOWN command\nERROR renju and caro are not played\n");
}

TEST_CASE("ttt engine plays a match as any other engine does", "[posix]") {
  const Ran ran = run({ttt_program, "match", "gomocup:'" + ttt_program + "' engine", "random", "--size", "9x9",
                       "--move-ms", "50", "--overrun-ms", "60000", "--openings", "2", "--json"});
  CHECK(Json::parse(ran.output)["players"][0]["wins"] == 2);
}

TEST_CASE("a copy of ttt named pbrain-* is the engine", "[posix]") {
  const TempFolder home;
  const std::string copy = home / GENERATE("pbrain-ttt", "PBRAIN-ttt.exe");
  std::filesystem::copy_file(ttt_program, copy);
  for (const Words& arguments : {Words{}, Words{"--threads", "2"}, Words{"engine"}})
    CHECK(run(Words{copy} + arguments, "START 15\nEND\n").output == "OK\n");
}

TEST_CASE("an engine that is a path alone starts in its own folder, and one with arguments in ours", "[posix]") {
  const TempFolder home;
  std::filesystem::create_directory(home / "my engine");
  write_all(home / "my engine/weights", "");
  write_all(home / "my engine/run", "#!/bin/sh\ntest -f weights && exec ./pbrain-ttt\n");
  std::filesystem::permissions(home / "my engine/run", std::filesystem::perms::all);
  std::filesystem::copy_file(ttt_program, home / "my engine/pbrain-ttt");
  const auto first_game = [&](const Words& words) {
    return Json::parse(match_in(home, words + Words{"random", "--move-ms", "20", "--overrun-ms", "60000", "--json"})
                           .output)["games"][0];
  };
  CHECK(on_the_board(first_game({"gomocup:'my engine/run'"})));
  CHECK(on_the_board(first_game({"gomocup:'" + home / "my engine/run" + "'"})));
  CHECK(first_game({"gomocup:'my engine/run' --fast"})["reason"] == "crash");
}

}  // namespace ttt::test
