// A match that runs until it has a verdict, or is stopped and resumed.
#include <csignal>

#include "tests/e2e/mock_match.hpp"

namespace ttt::test {

TEST_CASE("an SPRT stops at its verdict, on whole pairs") {
  const auto test_of = [](const std::string& first, const std::string& second) {
    return Json::parse(
        run({ttt_program, "match", first, second, "--sprt", "0,50", "--openings", "2", "--seed", "1", "--json"})
            .output)["sprt"];
  };
  const Json stronger = test_of("hard", "random");
  CHECK(stronger["accepted"] == "H1");
  CHECK(stronger["llr"] >= stronger["upper"]);
  CHECK(test_of("random", "hard")["accepted"] == "H0");
  for (const char* bounds : {"5", "10,0", "0,5x"})
    CHECK(run({ttt_program, "match", "easy", "easy", "--sprt", bounds}).status == 2);
}

TEST_CASE("an SPRT between players who repeat their games says so, and ends with no verdict") {
  const TempFolder home;
  // Both take the first free cell, so the second opening's games differ from the first's, and nothing else does.
  write_all(home / "book.txt", "a1\nb2\n");
  const auto match = [&](const Words& flags) {
    return run(Words{ttt_program, "match", mock("text", "fine"), mock("text", "fine"), "--book", "book.txt"} + flags,
               "", {.home = home.path()});
  };
  const Words sprt{"--sprt", "0,200", "--save", "games.jsonl", "--resume", "--jobs", "1"};
  const Ran ran = match(sprt + Words{"--json"});
  CHECK(ran.status == 0);
  CHECK_HAS(ran.errors, "no verdict, because the games repeat");
  CHECK(!has(ran.errors, "--resume"));
  const Json report = Json::parse(ran.output);
  CHECK(report["sprt"]["accepted"].is_null());
  CHECK(report["sprt"]["only_repeats"] == true);
  CHECK(report["sprt"]["pairs"] == Json{0, 0, 2, 0, 0});
  CHECK(report["sprt"]["repeated_pairs"] == 20);
  CHECK(report["repeated_games"] == 40);
  CHECK(report["players"][0]["elo_error"] ==
        Json::parse(match({"--games", "4", "--json"}).output)["players"][0]["elo_error"]);

  const std::string table = match(sprt).output;
  CHECK_HAS(table, "the errors are those of 4 games and not 44");
  CHECK_HAS(table, "SPRT: no verdict, because the games repeat");
}

TEST_CASE("a match that is killed resumes with no game lost or repeated") {
  const TempFolder home;
  const Words command{ttt_program, "match", "easy",   "random",   mock("text", "await-file"), "--jobs", "1",
                      "--seed",    "3",     "--json", "--verbose"};
  const Words files{"--save", "games.jsonl", "--sgf", "games.sgf"};
  {
    Process killed(errors_to_output + command + files, {.home = home.path()});
    killed.expect("thinking");
    killed.signal(SIGKILL);
    killed.finish();
  }
  const std::string first_two = read_all(home / "games.jsonl");
  REQUIRE(count_of(first_two, "\n") == 2);
  write_all(home / "games.jsonl", first_two + first_two.substr(0, 60));
  write_all(home / "answer-now", "");

  const auto again = [&](const Words& flags) { return run(command + flags, "", {.home = home.path()}); };
  CHECK_HAS(again(files).errors, "See --resume");
  CHECK_HAS(again(files + Words{"--resume", "--size", "4x4"}).errors, "This differs: board or clock");
  for (const char* other : {"(;FF[4]SZ[19];B[aa])\n", "\nNotes after a blank line\n"}) {
    write_all(home / "other.sgf", other);
    CHECK_HAS(again({"--save", "games.jsonl", "--sgf", "other.sgf", "--resume"}).errors, "is not of this match");
    CHECK(read_all(home / "other.sgf") == other);
  }
  const Ran resumed = again(files + Words{"--resume"});
  CHECK_HAS(resumed.errors, "Resuming after 2 games");
  CHECK(resumed.output == again({}).output);
  const std::string all = read_all(home / "games.jsonl");
  CHECK(all.starts_with(first_two));
  CHECK(count_of(all, "\n") == 6);
  CHECK(count_of(read_all(home / "games.sgf"), "(;FF") == 6);

  CHECK(again(files + Words{"--resume"}).output == resumed.output);
  CHECK(read_all(home / "games.jsonl") == all);
}

TEST_CASE("a match that version 1.1 saved resumes and replays, and only with its own clock") {
  const TempFolder home;
  write_all(
      home / "games.jsonl",
      R"({"type":"record","game":1,"rows":3,"cols":3,"k":3,"exact":false,"players":{"O":"hard","X":"random"},"clock":)"
      R"({"initial_ms":60000,"increment_ms":500},"ply":5,"result":"O","reason":"line","started_at":1798620859219,"mov)"
      R"(es":[[0,2],[2,1],[0,0],[2,2],[0,1]],"move_times_ms":[0,0,0,0,0],"match":{"about":["",""],"opening_plies":0,")"
      R"(seed":5,"settings":{"--book":"0","--games":0,"--gauntlet":false,"--info":[],"--move-ms":0,"--openings":0,"--)"
      R"(seed":"5","board or clock":"3x3, 3 in a row, 1 min each + 0.5 s a move","players":["hard=hard","random=rando)"
      R"(m"]}}})");
  const auto resume = [&](const std::string& clock) {
    return run({ttt_program, "match", "hard", "random", "--seed", "5", "--clock", clock, "--save", home / "games.jsonl",
                "--resume"});
  };
  CHECK_HAS(resume("1+0.6").errors, "This differs: board or clock");
  CHECK_HAS(resume("1+0.5").errors, "Resuming after 1 games");
  CHECK(count_of(read_all(home / "games.jsonl"), "\n") == 2);
  CHECK_HAS(run({ttt_program, "replay", "1", "--file", home / "games.jsonl"}).output, "O wins!");
}

TEST_CASE("a file that is not a match's is not resumed, and is left as it is") {
  const TempFolder home;
  write_all(home / "essay.txt", "My summer");
  const Ran ran = run({ttt_program, "match", "easy", "easy", "--save", home / "essay.txt", "--resume"});
  CHECK_HAS(ran.errors, "line 1: that is not a game");
  CHECK(read_all(home / "essay.txt") == "My summer");
}

}  // namespace ttt::test
