// The programs of each release against the present ones. scripts/build-releases makes them.
#include <csignal>
#include <future>
#include <list>
#include <sstream>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

/// The folders that hold each release's `ttt` and `ttt-server`.
Words released_folders() {
  Words folders;
  std::istringstream commits(read_all(TTT_SOURCE_DIR "/tests/releases/commits"));
  for (std::string commit; commits >> commit;) folders.push_back(TTT_SOURCE_DIR "/.cache/releases/" + commit);
  REQUIRE(!folders.empty());
  return folders;
}

/// Plays, runs a tournament and looks back, all with one `ttt` and the starters that it writes.
void hold_a_lesson(const std::string& ttt, RealServer& server) {
  const TempFolder home;
  const Launch launch{.home = home.path(), .variables = {{"TTT_SERVER", server.address()}, {"TTT_ADMIN_KEY", "key"}}};
  const auto output_of = [&](const Words& words, std::string_view input = "") {
    const Ran ran = run(Words{ttt} + words, input, launch);
    INFO(words.front() << ": " << ran.errors);
    CHECK(ran.status == 0);
    return ran.output;
  };
  CHECK_HAS(output_of({"play", "--bot", "hard", "--name", "Ada"}, "0 1\n2 1\n1 0\n1 2\n0 0\n0 2\n2 0\n2 2\n1 1\n"),
            "playing against hard bot");

  output_of({"tournament", "create", "7b", "--format", "round_robin", "--break-ms", "0"});
  output_of({"tournament", "add-bot", "7b", "easy"});
  for (const char* language : {"python", "java", "javascript"}) output_of({"new", language});
  std::list<Process> bots;
  for (const Words& starter : {Words{"python3", "bot.py"}, Words{"java", "Bot.java"}, Words{"node", "bot.js"}})
    bots.emplace_back(starter + Words{server.address(), starter.front(), "--tournament", "7b"}, launch);
  bots.emplace_back(Words{ttt, "bot", "medium", "--tournament", "7b", "--name", "Mo"}, launch);
  Peer projector(server.port, "projector", {{"guest", true}});
  for (Json seen = projector.ask({{"type", "watch"}, {"tournament", "7b"}}); seen["standings"].size() < 5;)
    seen = projector.next("standings");
  output_of({"tournament", "start", "7b"});
  for (Process& bot : bots) CHECK(bot.finish() == 0);

  server.restart(SIGKILL);
  CHECK(Json::parse(output_of({"tournament", "export", "7b", "--games", "--json"}))["games"].size() == 20);
  CHECK(count_of(output_of({"tournament", "export", "7b"}), "\n") == 6);
  CHECK_HAS(output_of({"tournament", "correct", "7b", "2.1", "tie"}), "finished");
  CHECK_HAS(output_of({"tournament", "list"}), "7b");
  CHECK(Json::parse(output_of({"games", "--json"}))["games"].size() == 21);
  CHECK(Json::parse(output_of({"replay", "--game", "1", "--json"}))["players"]["O"] == "Ada");
}

}  // namespace

TEST_CASE("a released ttt and its starters work with this server") {
  for (const std::string& release : released_folders()) {
    RealServer server({"--admin-key", "key"});
    hold_a_lesson(release + "/ttt", server);
  }
}

TEST_CASE("released bots play openings at a pace, and a released ttt names a crash") {
  for (const std::string& release : released_folders()) {
    const RealServer server({"--admin-key", "key"});
    const TempFolder home;
    const Launch launch{.home = home.path(), .variables = {{"TTT_SERVER", server.address()}, {"TTT_ADMIN_KEY", "key"}}};
    const std::string ttt = release + "/ttt";
    REQUIRE(run({ttt_program, "tournament", "create", "7b", "--format", "round_robin", "--break-ms", "0", "--openings",
                 "3", "--pace-ms", "15"},
                "", launch)
                .status == 0);
    for (const char* language : {"python", "java", "javascript"})
      REQUIRE(run({ttt, "new", language}, "", launch).status == 0);
    std::list<Process> bots;
    for (const Words& starter : {Words{"python3", "bot.py"}, Words{"java", "Bot.java"}, Words{"node", "bot.js"}})
      bots.emplace_back(starter + Words{server.address(), starter.front(), "--tournament", "7b"}, launch);
    bots.emplace_back(Words{ttt, "bot", "medium", "--tournament", "7b", "--name", "Mo"}, launch);
    Peer projector(server.port, "projector", {{"guest", true}});
    for (Json seen = projector.ask({{"type", "watch"}, {"tournament", "7b"}}); seen["standings"].size() < 4;)
      seen = projector.next("standings");
    REQUIRE(run({ttt, "tournament", "start", "7b"}, "", launch).status == 0);
    for (Process& bot : bots) CHECK(bot.finish() == 0);
    const Json games = Json::parse(run({ttt_program, "games", "--json"}, "", launch).output)["games"];
    CHECK(games.size() == 12);
    for (const Json& game : games) {
      CHECK(game["openings"] == 3);
      CHECK((game["reason"] == "line" || game["reason"] == "full"));
    }

    Peer ada(server.port, "Ada");
    CHECK(ada.ask({{"type", "play"}, {"bot", "easy"}, {"openings", 2}})["ply"] == 2);
    ada.ask({{"type", "resign"}, {"reason", "crash"}});
    CHECK_HAS(run({ttt, "replay", "--game", "13"}, "", launch).output, "Ada crashed.");
  }
}

TEST_CASE("the data file of a released server opens whole, and its records agree") {
  for (const std::string& release : released_folders()) {
    RealServer server({"--admin-key", "key"}, {}, release + "/ttt-server");
    hold_a_lesson(release + "/ttt", server);
    const auto ask = [&](const Json& request) {
      return Peer(server.port, "teacher", {{"guest", true}, {"admin_key", "key"}}).ask(request);
    };
    std::vector<Json> questions{{{"type", "standings"}, {"tournament", "7b"}},
                                {{"type", "results"}, {"tournament", "7b"}}};
    for (int game = 1; game <= 21; ++game) questions.push_back({{"type", "replay"}, {"game", game}});
    if (!release.ends_with("b1956a5")) {
      // One game is played out and one is left, which that release did not rate.
      const Json members = ask({{"type", "create_class"}, {"class", "8c"}, {"names", {"Hal", "Ivy"}}})["members"];
      Peer hal(server.port, "Hal", {{"code", members[0]["code"]}});
      Peer ivy(server.port, "Ivy", {{"code", members[1]["code"]}});
      for (const char* ending : {"resign", "leave"}) {
        REQUIRE(hal.ask({{"type", "play"}})["type"] == "waiting");
        ivy.send({{"type", "play"}});
        for (int ply = 0; ply < 2; ++ply) {
          for (Peer* each : {&hal, &ivy}) {
            if (const Json state = each->next("state"); state["your_turn"]) each->send(first_free_move(state));
          }
        }
        for (Peer* each : {&hal, &ivy}) REQUIRE(each->next("state")["ply"] == 2);
        ivy.send({{"type", ending}});
        for (Peer* each : {&hal, &ivy}) REQUIRE(each->next("state")["result"].is_string());
      }
      questions.push_back({{"type", "ladder"}, {"class", "8c"}});
      REQUIRE(ask(questions.back())["ladder"][0]["games"] == 1);
    }
    std::vector<Json> answers;
    for (const Json& question : questions) answers.push_back(ask(question));

    server.program = server_program;
    server.restart(SIGKILL);
    for (std::size_t index = 0; index < questions.size(); ++index) {
      CHECK(answers[index]["type"] != "error");
      for (const Json& change : Json::diff(answers[index], ask(questions[index]))) {
        INFO(questions[index] << change);
        CHECK(change["op"] == "add");
      }
    }
    CHECK(run({server_program, "backup", server.home / "copy.db", "--data", server.data()}).status == 0);
  }
}

TEST_CASE("a game that a released server began goes on under this one") {
  for (const std::string& release : released_folders()) {
    RealServer server({}, {}, release + "/ttt-server");
    Peer ada(server.port, "Ada");
    ada.ask({{"type", "play"}, {"bot", "easy"}, {"room", "lab"}});
    ada.ask({{"type", "move"}, {"row", 1}, {"col", 1}});
    const Json before = ada.next("state");

    server.program = server_program;
    server.restart(SIGKILL);
    Peer back(server.port, "Ada", {{"token", ada.welcome["token"]}});
    CHECK(back.next("state")["board"] == before["board"]);
    back.ask(first_free_move(before));
    CHECK(back.next("state")["ply"] == 4);
  }
}

TEST_CASE("a released server's finished tournament keeps its ranks under this one, and its running one goes on") {
  for (const std::string& release : released_folders()) {
    RealServer server({"--admin-key", "key"}, {}, release + "/ttt-server");
    const auto order = [&](const std::string& type, const std::string& tournament, Json more = Json::object()) {
      more.update({{"type", type}, {"tournament", tournament}});
      return Peer(server.port, "teacher", {{"guest", true}, {"admin_key", "key"}}).ask(more);
    };
    std::list<Peer> pupils;
    for (const char* name : {"Ada", "Bo", "Cy"}) pupils.emplace_back(server.port, name);
    // The first is called off in a round with a bye, which only version 1.0 paid.
    for (const std::string tournament : {"ended", "running"}) {
      order("create_tournament", tournament, {{"format", "swiss"}, {"games", 1}, {"rounds", 3}, {"break_ms", 0}});
      for (Peer& pupil : pupils) {
        pupil.send({{"type", "enter"}, {"tournament", tournament}});
        pupil.next("entered");
      }
      order("start_tournament", tournament);
      if (tournament == "ended") order("end_tournament", tournament);
    }
    const Json ended = order("standings", "ended");
    REQUIRE(ended["standings"][0]["points"] == (release.ends_with("b1956a5") ? 1 : 0));
    pupils.front().send({{"type", "move"}, {"game", 2}, {"row", 1}, {"col", 1}});
    while (pupils.front().next("state")["ply"] != 1) {
    }

    server.program = server_program;
    server.restart(SIGKILL);
    CHECK(order("rename_player", "", {{"player", "Cy"}, {"name", "Cyrus"}})["type"] == "done");
    Json upgraded = order("standings", "ended");
    for (Json& line : upgraded["standings"]) CHECK(line.erase("unplaced") == 1);
    CHECK(upgraded.erase("open_to_all") == 1);
    CHECK(upgraded == ended);
    std::vector<std::future<Json>> endings;
    for (Peer& pupil : pupils) {
      pupil = Peer(server.port, pupil.welcome["name"], {{"token", pupil.welcome["token"]}});
      endings.push_back(std::async(std::launch::async, [&pupil] {
        while (true) {
          Json message = pupil.next();
          if (message.is_null() || message["type"] == "tournament_over") return message;
          if (message.value("your_turn", false)) pupil.send(first_free_move(message));
        }
      }));
    }
    for (auto& ending : endings) CHECK(ending.get()["rank"].is_number());
    const Json games = order("results", "running")["games"];
    CHECK(games.size() == 3);
    CHECK(games[0]["game"] == 2);
  }
}

TEST_CASE("a released server and this one keep each other off a data file") {
  for (const std::string& release : released_folders()) {
    if (release.ends_with("b1956a5")) continue;  // Version 1.0 takes another lock, so it must be stopped first.
    const Words both{release + "/ttt-server", server_program};
    for (const std::size_t first : {0U, 1U}) {
      const RealServer server({}, {}, both[first]);
      const Ran second = run({both[1 - first], "--bind", "127.0.0.1", "--port", "0", "--data", server.data()});
      CHECK(second.status == 1);
      CHECK_HAS(second.errors, "it is in use");
    }
  }
}

}  // namespace ttt::test
