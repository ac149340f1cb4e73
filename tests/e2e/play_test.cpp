// Two real clients and the real server.
#include <csignal>

#include "common/protocol/names.hpp"
#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

constexpr const char* prompt = "Enter row and column:\n";
constexpr const char* diagonal_win = "|O|X| |\n-------\n| |O| |\n-------\n|X| |O|\n-------\nO wins!\n";

/// Ada, who is O, and Bo, each with their input piped in.
std::pair<Ran, Ran> play_piped(const std::string& ada_types, const std::string& bo_types, const Words& flags = {}) {
  const RealServer server;
  Process ada(server.client(Words{"play", "--name", "Ada"} + flags));
  ada.type(ada_types);
  ada.close_input();
  ada.expect("Waiting for an opponent");
  Ran bo = run(server.client(Words{"play", "--name", "Bo"} + flags), bo_types);
  const int status = ada.finish();
  return {{status, ada.output(), ada.errors()}, bo};
}

void check_both_end_with(const std::pair<Ran, Ran>& both, const std::string& ending) {
  for (const Ran& side : {both.first, both.second}) {
    INFO(side.output << side.errors);
    CHECK(side.status == 0);
    CHECK(side.output.ends_with(ending));
  }
}

/// A name is held until the server has seen its connection close.
void await_departure_of_pat(const RealServer& server) {
  Peer onlooker(server.port, "onlooker", {{"guest", true}});
  Json people;
  do {
    people = onlooker.ask({{"type", "lobby"}})["people"];
  } while (has(people.dump(), "pat"));
}

}  // namespace

TEST_CASE("the classic five moves win for O on one keyboard") {
  const Ran ran = run({ttt_program, "local"}, "0 0\n0 1\n1 1\n2 0\n2 2.");
  CHECK(ran.status == 0);
  CHECK(ran.output.ends_with(diagonal_win));
  CHECK_HAS(ran.output, "|X| | |\n-------\n---O's turn---\nEnter row and column:\n");
}

TEST_CASE("O wins, X wins and ties over TCP") {
  const auto both = play_piped("0 0\n1 1\n2 2.\n", "0 1\n2 0\n");
  check_both_end_with(both, diagonal_win);
  CHECK_HAS(both.first.output, "You are O (Ada), playing against Bo");
  CHECK(count_of(both.first.output, prompt) == 3);
  CHECK(count_of(both.second.output, prompt) == 2);
  check_both_end_with(play_piped("0 0\n0 1\n2 2\n", "1 0\n1 1\n1 2\n"), "X wins!\n");
  check_both_end_with(play_piped("0 0\n0 2\n1 0\n2 1\n1 2\n", "0 1\n1 1\n2 0\n2 2\n"), "Tie.\n");
}

TEST_CASE("each refusal is explained and costs no turn") {
  const auto both = play_piped("help\n3 3\n(0, 0)\r\n1,1\n2\t2\n", "0 0\nmiddle\n\n0 1\n2 0\n");
  check_both_end_with(both, diagonal_win);
  CHECK_HAS(both.first.output, std::string("rows and columns run from 0 to 2.\n") + prompt);
  CHECK_HAS(both.second.output, std::string("Player already there!\n") + prompt);
  CHECK(count_of(both.second.output, "Type a row and a column") == 2);
}

TEST_CASE("a series and a rematch both swap marks") {
  const auto series = play_piped("resign\n0 1\n2 0\n", "0 0\n1 1\n2 2\n", {"--games", "2"});
  check_both_end_with(series, std::string("Score: Bo 2, Ada 0.\n") + diagonal_win);
  const auto rematch = play_piped("0 0\n1 1\n2 2\nrematch\n0 1\n2 0\n", "0 1\n2 0\nrematch\n0 0\n1 1\n2 2\n");
  check_both_end_with(rematch, diagonal_win);
  CHECK_HAS(rematch.second.output, "You are O (Bo)");
}

TEST_CASE("input that runs out is a failure, and quitting is not") {
  const Ran ran = run({ttt_program, "local"}, "0 0\n");
  CHECK(ran.status == 1);
  CHECK_HAS(ran.errors, "the input ended");
  const auto [ada, bo] = play_piped("quit\n", "");
  CHECK(ada.status == 0);
  CHECK(bo.output.ends_with("Game aborted.\n"));
}

TEST_CASE("a person at a terminal hears of the opponent at once, and is offered a rematch") {
  const RealServer server;
  Process ada(server.client({"play"}), {.terminal = true});
  ada.expect("Waiting for an opponent");
  Peer bo(server.port, "Bo");
  bo.ask({{"type", "play"}});
  ada.expect(prompt);
  bo.close();
  ada.expect("Bo has left");
  Peer back(server.port, "Bo", {{"token", bo.welcome["token"]}});
  ada.expect("Bo is back");
  ada.type("0 0\n");
  ada.expect("Waiting for Bo");
  ada.type("1 1\n");
  ada.expect("It is not your turn");
  back.send({{"type", "resign"}});
  ada.expect("Type rematch");
  ada.type("rematch\n");
  back.next("rematch_offered");
  back.send({{"type", "rematch"}});
  ada.expect("You are X");
  ada.type("quit\n");
  CHECK(ada.finish() == 0);
}

TEST_CASE("undo and hint work against the computer, here and on a server") {
  const RealServer server;
  for (const Words& command : {Words{ttt_program, "local"}, server.client({"play"})}) {
    const Ran ran = run(command + Words{"--bot", "hard"}, "undo\n1 1\nundo\nhint\ndraw\nresign\n");
    CHECK(ran.status == 0);
    CHECK_HAS(ran.output, "You have made no move to take back.");
    CHECK_HAS(ran.output, "The move was taken back.\n| | | |\n-------\n| | | |\n");
    CHECK_HAS(ran.output, "Hint: ");
    CHECK_HAS(ran.output, "hard bot declines the draw.");
  }
}

TEST_CASE("piped output has no coordinates and no bell") {
  const auto both = play_piped("resign\n", "", {"--preset", "four"});
  CHECK_HAS(both.first.output, "6x6, 4 in a row.\n| | | | | | |\n-------------\n");
  CHECK(!has(both.first.output, "\a"));
}

TEST_CASE("two terminals of one user are two players, and each resumes its own game") {
  const RealServer server;
  const TempFolder home;
  const Launch launch{.home = home.path()};
  Process first(server.client({"play"}), launch);
  first.expect("Connected as pat.\nWaiting");
  Process second(server.client({"play"}), launch);
  second.expect("You are X (pat-2), playing against pat");
  first.type("0 0\n1 1\n2 2\n");
  second.type("0 1\n");
  second.expect("| |O| |");
  second.signal(SIGKILL);
  second.finish();
  CHECK(run(server.client({"play"}), "2 0\n", launch).output.ends_with(diagonal_win));
  CHECK(first.finish() == 0);
  const std::string tokens = "/ttt/tokens/localhost_" + std::to_string(server.port);
  if (under_wine) {
    CHECK(std::filesystem::exists(home / ".local/share" + tokens + "/_pat_"));  // Its %LOCALAPPDATA%.
  } else {
    CHECK(std::filesystem::status(home / ".local/state" + tokens + "/pat").permissions() ==
          (std::filesystem::perms::owner_read | std::filesystem::perms::owner_write));
  }
}

TEST_CASE("signing out deletes a token that could not be written for a moment", "[posix]") {
  const RealServer server;
  const TempFolder home;
  const std::string token = home / ".local/state/ttt/tokens/localhost_" + std::to_string(server.port) + "/pat";
  Process client(server.client({"play", "--plain"}), {.home = home.path(), .terminal = true});
  client.expect("Waiting for an opponent");
  std::filesystem::rename(token, home / "aside");
  std::filesystem::create_directory(token);
  Peer bo(server.port, "Bo");
  bo.ask({{"type", "play"}});
  client.expect("Enter row and column");
  std::filesystem::remove(token);
  std::filesystem::rename(home / "aside", token);

  client.type("signout\nsignout\n");
  CHECK(client.finish() == 0);
  CHECK(!std::filesystem::exists(token));
}

TEST_CASE("a name is brought to a terminal, kept through a restart, and used the next day with no flag") {
  RealServer server;
  const TempFolder home;
  const Launch launch{.home = home.path()};
  Peer browser(server.port, "Ada Lind");
  const std::string code = browser.ask({{"type", "transfer"}, {"token", browser.welcome["token"]}})["code"];
  Process first(server.client({"play", "--transfer", code, "--bot", "easy"}), launch);
  first.expect("This computer now knows you as Ada Lind. Next time, type: ttt play " + server.address() + '\n');
  first.expect(prompt);
  server.restart(SIGKILL);
  first.expect("Reconnected.");
  first.type("resign\n");
  CHECK(first.finish() == 0);

  const Ran spent = run(server.client({"play", "--transfer", code}));
  CHECK(spent.status == 1);
  CHECK_HAS(spent.errors, "That code is wrong, used or too old.");
  const Words play = server.client({"play", "--bot", "easy"});
  CHECK_HAS(run(play, "signout\n", launch).output, "Connected as Ada Lind.\n\nYou are O");
  CHECK_HAS(run(play, "resign\n", launch).output, "Connected as pat.");
}

TEST_CASE("a name that is brought by its link puts a namesake aside, until it signs out") {
  const RealServer server;
  const TempFolder home;
  const Launch launch{.home = home.path()};
  const Words play = server.client({"play", "--bot", "easy"});
  REQUIRE(run(play, "resign\n", launch).status == 0);
  await_departure_of_pat(server);
  Process other(server.client({"play"}), {.terminal = true});
  other.expect("You are a new player");
  other.type("transfer\n");
  other.expect("In a browser:  ");
  const std::string link(trimmed(other.expect("\n")));
  CHECK_HAS(run({ttt_program, link, "--bot", "easy"}, "signout\n", launch).output,
            "It had another player of that name");
  CHECK(other.finish() == 1);
  await_departure_of_pat(server);
  CHECK_HAS(run(play, "quit\n", launch).output, "Connected as pat.\n\nYou are O");
}

TEST_CASE("clients play on through a server that is killed") {
  RealServer server;
  Process ada(server.client({"play", "--name", "Ada", "--clock", "5+1"}));
  ada.expect("Waiting for an opponent");
  Process bo(server.client({"play", "--name", "Bo", "--clock", "5+1"}));
  ada.type("0 0\n");
  CHECK_HAS(bo.expect(prompt), "Time left: O 5:00, X 5:00");
  server.restart(SIGKILL);
  ada.type("1 1\n2 2\n");
  bo.type("0 1\n2 0\n");
  for (Process* side : {&ada, &bo}) {
    CHECK(side->finish() == 0);
    CHECK_HAS(side->output(), "Reconnected.");
    CHECK(side->output().ends_with(diagonal_win));
  }
}

TEST_CASE("ttt host says how to join, and keeps serving other people's games") {
  Process host({ttt_program, "host", "--bind", "127.0.0.1", "--port", "0", "--size", "4x4"});
  host.expect("listening on port ");
  const int port = std::stoi(host.expect("\n"));
  host.expect("ttt play 127.0.0.1:" + std::to_string(port) + " --size 4x4\n");
  host.expect("Waiting for an opponent");
  Peer ada(port, "Ada");
  Peer bo(port, "Bo");
  ada.ask({{"type", "play"}});
  bo.ask({{"type", "play"}});
  host.signal(SIGINT);
  host.expect("Quitting now would end 1 other game");
  CHECK(bo.ask({{"type", "resign"}})["result"] == "O");
  CHECK(host.finish() == 0);
}

TEST_CASE("games, watch and replay look on without taking the user's seat") {
  const RealServer server({"--password", "sesame"});
  const Launch launch{.variables = {{"TTT_PASSWORD", "sesame"}, {"TTT_NAME", "Ada"}}};
  Peer ada(server.port, "Ada", {{"password", "sesame"}});
  Peer bo(server.port, "Bo", {{"password", "sesame"}});
  ada.ask({{"type", "play"}});
  bo.ask({{"type", "play"}});
  CHECK_HAS(run(server.client({"games"})).errors, "--password");
  CHECK_HAS(run(server.client({"games", "--player", "bo"}), "", launch).output,
            "1     Ada  Bo  3x3 k=3  0      playing");
  Process fan(server.client({"watch"}), launch);
  fan.expect("Ada is O and Bo is X");
  ada.send(first_free_move(ada.next()));
  ada.send({{"type", "resign"}});
  CHECK(fan.finish() == 0);
  CHECK(fan.output().ends_with("X wins!\n"));
  CHECK(count_of(run(server.client({"replay", "1"}), "", launch).output, "|O| | |") == 2);
  CHECK_HAS(run(server.client({"replay", "1"}), "", launch).output, "Verdict: O had not yet lost on the board.");
  CHECK(Json::parse(run(server.client({"replay", "1", "--json"}), "", launch).output)["moves"] == "[[0,0]]"_json);
}

}  // namespace ttt::test
