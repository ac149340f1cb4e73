// No command replaces, or adds to, a file that it did not write.
#include "tests/e2e/hand_in_folder.hpp"

namespace ttt::test {
namespace {

/// A match of two games, saved as games.jsonl, games.sgf and games.log, that can be made longer.
struct SavedTwoGames {
  SavedTwoGames() {
    write_all(home / "bot.py", python_bot());
    REQUIRE(play(own_files).status == 0);
  }

  Ran play(const Words& flags) const {
    return run(Words{ttt_program, "match", "text:python3 bot.py", "random", "--jobs", "1"} + flags, "",
               {.home = home.path()});
  }

  Ran resume(const std::string& games) const { return play(own_files + Words{"--resume", "--games", games}); }

  TempFolder home;
  Words own_files{"--save", "games.jsonl", "--sgf", "games.sgf", "--log", "games.log"};
};

}  // namespace

TEST_CASE("a match leaves a file that is not its own as it is, under every flag, resumed or not") {
  const SavedTwoGames match;
  const std::string saved = read_all(match.home / "games.jsonl");
  for (const std::string text : {"(;\nFF[4]SZ[19];B[aa])\n", "(;", "\nNotes\n", "{", R"({"type":"record","game":1})",
                                 R"({"type":"record" is how a line starts)"}) {
    write_all(match.home / "mine", text);
    for (const Words& flags : {Words{"--save", "mine"}, Words{"--save", "games.jsonl", "--sgf", "mine"},
                               Words{"--save", "games.jsonl", "--log", "mine"}}) {
      CAPTURE(text, flags);
      for (const Ran& ran :
           {match.play(flags + Words{"--resume", "--games", "4"}), match.play({flags.end() - 2, flags.end()})}) {
        CHECK(ran.status == 1);
        CHECK_HAS(ran.errors, "mine");
      }
      CHECK(read_all(match.home / "mine") == text);
      CHECK(read_all(match.home / "games.jsonl") == saved);
    }
  }
}

TEST_CASE("one file cannot be two of a match's outputs") {
  const SavedTwoGames match;
  const Ran ran = match.play({"--save", "both", "--sgf", "./both"});
  CHECK(ran.status == 2);
  CHECK_HAS(ran.errors, "each need a file of their own");
}

TEST_CASE("a resumed match keeps what was added to its files") {
  const SavedTwoGames match;
  const std::string sgf = "(;SZ[9];B[aa])\n" + read_all(match.home / "games.sgf") + "(;\nSZ[9];B[bb])";
  const std::string log = read_all(match.home / "games.log") + "It got slow here.\n";
  write_all(match.home / "games.sgf", sgf);
  write_all(match.home / "games.log", log);
  REQUIRE(match.resume("4").status == 0);
  const std::string longer = read_all(match.home / "games.sgf");
  CHECK(longer.starts_with(sgf + "\n(;FF"));
  CHECK(count_of(longer, "(;FF") == 4);
  CHECK(read_all(match.home / "games.log").starts_with(log));
  REQUIRE(match.resume("4").status == 0);
  CHECK(read_all(match.home / "games.sgf") == longer);
}

TEST_CASE("a resumed match finishes an SGF game that was cut off, and keeps a saved one that lacks only its newline") {
  const SavedTwoGames match;
  const std::string sgf = read_all(match.home / "games.sgf");
  const std::string saved = read_all(match.home / "games.jsonl");
  for (const std::size_t length :
       {sgf.size() - 1, sgf.size() - 9, sgf.find('\n') + 1, sgf.find('\n') - 9, std::size_t{0}}) {
    CAPTURE(length);
    write_all(match.home / "games.sgf", sgf.substr(0, length));
    write_all(match.home / "games.jsonl", saved.substr(0, saved.size() - 1));
    CHECK_HAS(match.resume("2").errors, "Resuming after 2 games");
    CHECK(read_all(match.home / "games.sgf") == sgf);
    CHECK(read_all(match.home / "games.jsonl") == saved);
  }
}

TEST_CASE("grading again renews its own pages, keeps one that was added to, and stops at another's file") {
  HandInFolder folder;
  for (const char* file : {"Ida.py", "Omar.py"}) folder.add(file, python_bot());
  folder.grade({"--no-sandbox"});
  const std::string with_a_comment = folder.page_of("Ida") + "<p>Well done!</p>";
  write_all(folder.home / "grades/Ida.html", with_a_comment);
  folder.grade({"--no-sandbox", "--seed", "2"});
  CHECK_HAS(folder.last.errors, "Ida-earlier-1.html");
  CHECK(folder.page_of("Ida-earlier-1") == with_a_comment);
  for (const char* pupil : {"Ida", "Omar"}) CHECK_HAS(folder.page_of(pupil), "with the seed 2");
  CHECK(!std::filesystem::exists(folder.home / "grades/Omar-earlier-1.html"));

  write_all(folder.home / "Omar.html", "<h1>My holiday</h1>");
  const Ran ran = run({ttt_program, "grade", "in", "--no-sandbox", "--output", "."}, "", {.home = folder.home.path()});
  CHECK(ran.status == 1);
  CHECK_HAS(ran.errors, "Omar.html is not a page that ttt wrote");
  CHECK(read_all(folder.home / "Omar.html") == "<h1>My holiday</h1>");
  CHECK(!std::filesystem::exists(folder.home / "Ida.html"));
}

TEST_CASE("an export and a starter replace no file") {
  const RealServer server;
  const Launch at_the_server{.home = server.home.path()};
  REQUIRE(run(server.client({"class", "create", "7b", "Ida"}), "", at_the_server).status == 0);
  REQUIRE(run(server.client({"tournament", "create", "cup"}), "", at_the_server).status == 0);
  write_all(server.home / "bot.py", "mine");
  for (const Words& command : {server.client({"class", "export", "7b", "-o", "bot.py"}),
                               server.client({"class", "export", "7b", "-o", "bot.py", "--json"}),
                               server.client({"tournament", "export", "cup", "-o", "bot.py"}),
                               server.client({"tournament", "export", "cup", "-o", "bot.py", "--games"}),
                               Words{ttt_program, "new", "python"}}) {
    CAPTURE(command);
    const Ran ran = run(command, "", at_the_server);
    CHECK(ran.status == 1);
    CHECK_HAS(ran.errors, "bot.py exists already");
    CHECK(read_all(server.home / "bot.py") == "mine");
  }
}

TEST_CASE("a new file that cannot be written whole is not left in the way", "[posix]") {
  const TempFolder home;
  const Words with_little_room{"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$@")", "sh"};
  const Words command{ttt_program, "new", "python"};
  CHECK_HAS(run(with_little_room + command, "", {.home = home.path()}).errors, "File too large");
  CHECK(run(command, "", {.home = home.path()}).status == 0);
}

TEST_CASE("ttt-train replaces no file, and says so before it works", "[posix]") {
  const TempFolder home;
  const auto train = [&](const Words& arguments) {
    return run(Words{programs + "/ttt-train"} + arguments, "", {.home = home.path()});
  };
  write_all(home / "games.part", "mine");
  REQUIRE(train({"play", "--k", "4", "--games", "2", "--output", "games"}).status == 0);
  const std::string games = read_all(home / "games");
  for (const Words& command : {Words{"play", "--games", "3"}, Words{"fit", "games"}}) {
    const Ran ran = train(command + Words{"--output", "games"});
    CHECK(ran.status == 1);
    CHECK(ran.output.empty());
    CHECK_HAS(ran.errors, "games exists already");
  }
  CHECK(read_all(home / "games") == games);
  CHECK(read_all(home / "games.part") == "mine");
}

}  // namespace ttt::test
