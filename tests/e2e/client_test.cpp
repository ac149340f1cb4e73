// The client against servers that misbehave, and command lines that are wrong.
#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

Json opening_state() {
  return R"({"type":"state","game":7,"rows":3,"cols":3,"k":3,"exact":false,"board":["...","...","..."],"ply":0,
             "players":{"O":"Ada","X":"Bo"},"you":"O","turn":"O","your_turn":true})"_json;
}

Peer welcome(const FakeServer& server, const Json& game) {
  Peer peer = server.accept();
  peer.next("hello");
  peer.send({{"type", "welcome"}, {"protocol", 1}, {"name", "Ada"}, {"token", "t"}, {"game", game}});
  return peer;
}

}  // namespace

TEST_CASE("nothing that a server sends reaches the screen as a control sequence") {
  const FakeServer server;
  Process client({ttt_program, "play", server.address()});
  const Peer peer = welcome(server, 7);
  Json state = opening_state();
  state["players"]["X"] = "\x1b[2J\xC2\x9B\a";
  peer.send({{"type", "confetti"}});
  peer.send(state);
  peer.send({{"type", "error"}, {"code", "occupied"}, {"message", "\x1b]0;title\a\r"}});
  peer.send({{"type", "error"}, {"code", "replaced"}, {"message", "\x1b[31m"}});
  CHECK(client.finish() == 1);
  CHECK_HAS(client.output(), "against ?[2J??");
  CHECK((client.output() + client.errors()).find_first_of("\x1b\a\r\x9B") == std::string::npos);
}

TEST_CASE("a move in flight is sent again only if it was not played") {
  const bool played = GENERATE(false, true);
  const FakeServer server;
  Process client({ttt_program, "play", server.address()});
  client.type("1 1\n2 2\n");
  Json state = opening_state();
  Peer first = welcome(server, 7);
  first.send(state);
  CHECK(first.next() == R"({"type":"move","game":7,"row":1,"col":1,"ply":0})"_json);
  first.close();

  Peer second = welcome(server, 7);
  if (played) state.update({{"ply", 2}, {"board", {"X..", ".O.", "..."}}});
  second.send(state);
  CHECK(second.next()["row"] == (played ? 2 : 1));
}

TEST_CASE("a game whose ending was lost with the connection is looked up") {
  const FakeServer server;
  Process client({ttt_program, "play", server.address()});
  Json state = opening_state();
  welcome(server, 7).send(state);
  Peer second = welcome(server, nullptr);
  CHECK(second.next() == Json{{"type", "watch"}, {"game", 7}});
  state.update({{"result", "O"}, {"reason", "resign"}, {"you", nullptr}, {"turn", nullptr}, {"your_turn", false}});
  second.send(state);
  CHECK(client.finish() == 0);
  CHECK(client.output().ends_with("O wins!\n"));
}

TEST_CASE("a failure to connect names the address, the cause and what to try") {
  const std::string address = FakeServer().address();
  const Ran ran = run({ttt_program, "play", address});
  CHECK(ran.status == 1);
  CHECK_HAS(ran.errors, address + ": connection refused. Check");

  const FakeServer other;
  Process client({ttt_program, "play", other.address()});
  const Peer peer = other.accept();
  peer.send_raw("SSH-2.0-OpenSSH\r\n");
  CHECK(client.finish() == 1);
  CHECK_HAS(client.errors(), "does not speak the ttt protocol");
}

TEST_CASE("localhost reaches a server that has only one of its addresses") {
  const RealServer server;
  CHECK(run({ttt_program, "games", "localhost:" + std::to_string(server.port)}).output == "No games.\n");
}

TEST_CASE("an address alone joins that server") {
  const RealServer server;
  for (const std::string& address : {server.address(), "localhost:" + std::to_string(server.port)}) {
    const Ran ran = run({ttt_program, address, "--bot", "easy"}, "resign\n");
    CHECK(ran.output.ends_with("X wins!\n"));
  }
  CHECK_HAS(run({ttt_program, "localhost", "--size", "2"}).errors, "`ttt play --help`");
}

TEST_CASE("wrong usage names the word, and the help that applies") {
  CHECK(run({ttt_program, "tournament", "begin"}).errors ==
        "ttt: \"begin\" is not a command\nRun `ttt tournament --help` for usage.\n");
  CHECK_HAS(run({server_program, "bakup"}).errors, R"("bakup" is not a command)");
  CHECK_HAS(run({ttt_program, "local", "--sise", "4"}).errors, "--sise");
  CHECK_HAS(run({ttt_program, "tournament", "remove", "Cup", "Ada", "Lind"}).errors,
            R"("Lind" was not expected. If a name has a space, put it in quotes)");
  CHECK_HAS(run({server_program, "--port", "99999"}).errors, "from 0 to 65535");
  CHECK_HAS(run({server_program, "--bind", "127.0.0.1", "--port", "0", "--allow-origin", "school.test"}).errors,
            "such as https://school.test");
}

TEST_CASE("both programs have help, a version and exit status 2 for wrong usage") {
  for (const std::string& program : {ttt_program, server_program}) {
    CHECK_HAS(run({program, "--help"}).output, "Examples:");
    CHECK_HAS(run({program, "--version"}).output, TTT_VERSION);
  }
  for (const Words& command : std::vector<Words>{{ttt_program, "dance"},
                                                 {ttt_program, "local", "--size", "2x2"},
                                                 {ttt_program, "local", "--k", "4"},
                                                 {ttt_program, "local", "--clock", "soon"},
                                                 {ttt_program, "play", "localhost:x"},
                                                 {server_program, "--port", "70000"},
                                                 {server_program, "--bind", "nowhere"},
                                                 {server_program, "--grace", "-1"}}) {
    const Ran ran = run(command);
    INFO(command.back() << ran.errors);
    CHECK(ran.status == 2);
    CHECK(ran.output.empty());
    CHECK_HAS(ran.errors, "--help");
  }
}

}  // namespace ttt::test
