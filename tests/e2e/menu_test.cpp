// `ttt menu`, which a double click runs on Windows.
#include <csignal>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {

TEST_CASE("the menu plays the computer, and asks again after a game or a mistake") {
  const Ran ran = run({ttt_program, "menu"}, "7\n3\nexpert\nhard\n2x2\n3\n\n4x4\nresign\n\nq\n3\n");
  CHECK(ran.status == 0);
  CHECK(count_of(ran.errors, "What would you like to do?") == 4);
  CHECK_HAS(ran.errors, "That is not one of the choices.");
  CHECK_HAS(ran.errors, R"(not "2x2")");
  CHECK_HAS(ran.output, "playing against easy bot");
  CHECK(count_of(ran.output, "X wins!") == 1);
}

TEST_CASE("the menu joins an address under a typed name, and asks for a password if it must") {
  const RealServer server({"--password", "sesame"});
  Process menu({ttt_program, "menu"});
  menu.type(server.address() + "\r\nZoë 李\r\nsesame\r\n");
  menu.expect("Waiting for an opponent");
  Peer bo(server.port, "Bo", {{"password", "sesame"}});
  CHECK(bo.ask({{"type", "play"}})["players"]["O"] == "Zoë 李");
}

TEST_CASE("the menu brings a name from another device, and offers it the next time") {
  const RealServer server;
  const TempFolder home;
  Peer browser(server.port, "Ada");
  const std::string code = browser.ask({{"type", "transfer"}, {"token", browser.welcome["token"]}})["code"];
  Process first({ttt_program, "menu"}, {.home = home.path()});
  first.type("5\n" + server.address() + '\n' + code + '\n');
  first.expect("Connected as Ada.");
  first.signal(SIGKILL);
  first.finish();
  Process second({ttt_program, "menu"}, {.home = home.path()});
  second.type(server.address() + "\n\n");
  second.expect("Connected as Ada.\nWaiting");
  CHECK_HAS(second.errors(), "Your name (Enter for Ada)");
}

TEST_CASE("the menu enters a tournament, and hosts a game") {
  const RealServer server({"--admin-key", "key"});
  REQUIRE(run(server.client({"tournament", "create", "7b", "--admin-key", "key"})).status == 0);
  Process entering({ttt_program, "menu"});
  entering.type("4\n" + server.address() + "\n\n7b\n\n");
  CHECK_HAS(entering.expect("You are entered in 7b"), "pat");

  Process hosting({ttt_program, "menu", "--bind", "127.0.0.1", "--port", "0"});
  hosting.type("2\nAda\n\n");
  hosting.expect("listening on port ");
  Peer bo(std::stoi(hosting.expect("\n")), "Bo");
  hosting.expect("Waiting for an opponent");
  CHECK(bo.ask({{"type", "play"}})["players"]["O"] == "Ada");
}

TEST_CASE("the menu goes on when the server that it hosts has failed") {
  Process menu(errors_to_output + Words{ttt_program, "menu", "--bind", "127.0.0.1", "--port", "0"});
  menu.type("2\nAda\n\n");
  menu.expect("listening on port ");
  const Peer bo(std::stoi(menu.expect("\n")));
  menu.expect("Waiting for an opponent");
  REQUIRE(run({"prlimit", "--fsize=4096", "--pid", std::to_string(menu.id())}).status == 0);
  bo.send({{"type", "hello"}, {"name", "Bo"}});
  bo.send({{"type", "play"}});
  menu.expect("disk I/O error");
  menu.type("3\n\n\n");
  menu.expect("playing against easy bot");
}

}  // namespace ttt::test
