// A class through the real programs: the teacher's commands, and every client that takes a code.
#include <csignal>
#include <list>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

struct Classroom {
  Ran teacher(const Words& words) const { return run(server.client(words), "", {.home = server.home.path()}); }

  std::string code_of(std::size_t member) const {
    return Json::parse(teacher({"class", "show", "7b", "--json"}).output)["members"][member]["code"];
  }

  RealServer server{{"--log-level", "debug"}};
};

}  // namespace

TEST_CASE("a teacher keeps a class from the command line") {
  const Classroom room;
  write_all(room.server.home / "7b.csv", "Vorname;Name\nIda;Voss\nOmar;Reyl\nIda;Voss\n");
  CHECK(room.teacher({"class", "create", "7b", "--roster", "7b.csv", "--dry-run", "--columns", "2,1"}).output ==
        "Voss Ida\nReyl Omar\nVoss Ida\n");
  CHECK_HAS(room.teacher({"class", "create", "7b", "--roster", "7b.csv"}).output, "Ida Voss (2)");
  CHECK(room.teacher({"class", "create", "7b"}).status == 1);
  write_all(room.server.home / "7b.csv", "Vorname;Name\nIda;Voss\nTess;Quill\nReyl;Omar\nIda;Voss\n");
  CHECK_HAS(room.teacher({"class", "add", "7b", "--roster", "7b.csv"}).output, "Added to 7b: 1.");
  CHECK(room.teacher({"class", "add", "7b"}).status == 2);

  const std::string old_code = room.code_of(0);
  CHECK_HAS(room.teacher({"class", "new-code", "7b", "ida voss"}).output, room.code_of(0));
  CHECK_HAS(run(room.server.client({"play", "--code", old_code})).errors, "That code is not right");
  CHECK_HAS(run(room.server.client({"play", "--name", "Ida Voss"})).errors, "--code");
  CHECK(room.teacher({"class", "rename", "7b", "Ida Voss (2)", "Ida B. Voss"}).status == 0);
  CHECK(room.teacher({"class", "create", "8a"}).status == 0);
  CHECK(room.teacher({"class", "move", "7b", "Omar Reyl", "8a"}).status == 0);
  CHECK(room.teacher({"class", "remove", "7b", "Ida Voss"}).status == 0);
  CHECK(room.teacher({"class", "export", "7b", "--semicolons"}).output ==
        "name;rating 3x3;games 3x3\r\nIda B. Voss;;0\r\nTess Quill;;0\r\n");
  CHECK(room.teacher({"class", "delete", "8a"}).status == 2);
  CHECK(room.teacher({"class", "delete", "8a", "--yes"}).status == 0);
  CHECK(Json::parse(room.teacher({"class", "list", "--json"}).output)["classes"].size() == 1);
  CHECK_HAS(run(room.server.client({"class", "show", "7b"})).errors, "--admin-key");
  CHECK(!has(room.server.process->errors(), old_code));
}

TEST_CASE("a code works in the terminal, in ttt bot and in each starter, through a killed server") {
  Classroom room;
  room.teacher({"class", "create", "7b", "Ida", "Omar", "Tess", "Ugo"});
  room.teacher(
      {"tournament", "create", "T", "--class", "7b", "--format", "round_robin", "--games", "1", "--break-ms", "0"});
  const std::string folder = TTT_SOURCE_DIR "/tools/starters/";
  const std::string address = room.server.address();
  const TempFolder computer;
  const auto with_code = [&](std::size_t member) {
    return Launch{computer.path(), {{"TTT_CODE", room.code_of(member)}}};
  };
  std::list<Process> bots;
  bots.emplace_back(room.server.client({"bot", "easy", "--tournament", "T"}), with_code(0));
  bots.emplace_back(Words{"python3", folder + "bot.py", address, "--code", room.code_of(1), "--tournament", "T"},
                    Launch{computer.path()});
  bots.emplace_back(Words{"node", folder + "bot.js", address, "--tournament", "T"}, with_code(2));
  bots.emplace_back(Words{"java", folder + "Bot.java", address, "--tournament", "T"}, with_code(3));
  Process ida(room.server.client({"play", "--plain", "--code", "ask"}), {.home = computer.path(), .terminal = true});
  ida.type(room.code_of(0) + '\n');
  ida.expect("Connected as Ida.");
  ida.expect("Press Enter to join");
  ida.type("\n");
  ida.expect("You are entered in T.");
  Peer projector(room.server.port, "projector", {{"guest", true}, {"code", room.code_of(1)}});
  for (Json seen = projector.ask({{"type", "watch"}, {"tournament", "T"}}); seen["standings"].size() < 5;)
    seen = projector.next("standings");

  room.server.restart(SIGKILL);
  ida.expect("Reconnected.");
  Peer again(room.server.port, "projector", {{"guest", true}, {"code", room.code_of(1)}});
  const auto is_online = [](const Json& line) { return line["online"] == true; };
  for (Json seen = again.ask({{"type", "watch"}, {"tournament", "T"}});
       !std::ranges::all_of(seen["standings"], is_online);)
    seen = again.next("standings");
  room.teacher({"tournament", "start", "T"});
  ida.type("signout\n");
  CHECK(ida.finish() == 0);
  for (Process& bot : bots) {
    CHECK(bot.finish() == 0);
    CHECK_HAS(bot.output(), " (bot)");
  }
  CHECK(std::filesystem::is_empty(computer.path()));

  Json ladder = Json::parse(room.teacher({"class", "ladder", "7b", "--bots", "--json"}).output)["ladder"];
  CHECK(ladder.size() == 4);
  for (const Json& line : ladder) CHECK(line["games"] == 3);
  CHECK_HAS(run(room.server.client({"class", "rating", "--code", room.code_of(1)})).output, "Omar (bot) on 3x3, bots");
  CHECK_HAS(room.teacher({"class", "export", "7b"}).output,
            "name,bot rating 3x3,bot games 3x3,place in T,bot place in T");
}

TEST_CASE("renaming an entrant leaves their namesake in another class alone") {
  const Classroom room;
  for (const char* name : {"8a", "7b"}) room.teacher({"class", "create", name, "Ida Voss"});
  room.teacher({"tournament", "create", "T", "--class", "7b"});
  Peer ida(room.server.port, "", {{"code", room.code_of(0)}});
  ida.ask({{"type", "enter"}, {"tournament", "T"}});
  CHECK(room.teacher({"tournament", "rename", "Ida Voss", "Ida Foss"}).status == 0);
  CHECK_HAS(room.teacher({"tournament", "standings", "T"}).output, "Ida Foss");
  CHECK_HAS(room.teacher({"class", "show", "8a"}).output, "Ida Voss");
}

TEST_CASE("in a terminal a pupil picks a name from the list, comes back under either name, and signs out") {
  const Classroom room;
  write_all(room.server.home / "7b.txt", "Ida Voss\nOmar Reyl\n");
  room.teacher({"tournament", "create", "T", "--roster", "7b.txt"});
  const TempFolder computer;
  const auto play_as = [&](const std::string& name) {
    return room.server.client({"play", "--plain", "--tournament", "T", "--name", name});
  };
  const Launch at_the_keyboard{.home = computer.path(), .terminal = true};
  CHECK_HAS(run(play_as("Ida")).errors, "not joined yet: Ida Voss. Give yours");

  Process first(play_as("Omra"), at_the_keyboard);
  first.expect("[1] Omar Reyl");
  first.type("1\n");
  first.expect("You are now called Omar Reyl.");
  CHECK_HAS(room.teacher({"tournament", "standings", "T"}).output, "Someone who typed Omra picked the name Omar Reyl.");
  Process second(play_as("Omar Reyl"), at_the_keyboard);
  second.expect("You are entered in T.");
  CHECK(first.finish() == 1);
  Process third(play_as("Omra"), at_the_keyboard);
  third.expect("Connected as Omar Reyl.");
  third.expect("You are entered in T.");
  CHECK(second.finish() == 1);
  third.type("signout\n");
  CHECK(third.finish() == 0);
  Process next_user(play_as("Omar Reyl"), at_the_keyboard);
  next_user.expect("You are entered in T.");
  CHECK(!has(next_user.output(), "reseat"));

  CHECK_HAS(room.teacher({"tournament", "add", "T", "Tess Quill"}).output, "Tess Quill");
  CHECK_HAS(room.teacher({"tournament", "create", "U"}).errors, "T is still open");
}

}  // namespace ttt::test
