// A player's totals and scores: whose they are, and what counts.
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

Json totals_of(Client& asker, const char* player) { return asker.ask({{"type", "totals"}, {"player", player}}); }

/// A built-in player takes the first free cell here, so the bottom row beats it.
void beat_the_computer(Client& player, const char* level, Json more = Json::object()) {
  more.update({{"type", "play"}, {"bot", level}});
  player.ask(more);
  for (int col = 0; player.state["result"].is_null(); ++col) {
    player.move(2, col);
    player.hub.run_jobs();
  }
  REQUIRE(player.state["result"] == player.state["you"]);
}

}  // namespace

TEST_CASE("totals and scores tell namesakes apart") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  const Json score{{"type", "score"}, {"player", "Ada"}, {"opponent", "Bo"}};
  Client& bo = hub.join("Bo");
  beat(ada, bo);
  beat(ada, bo);
  const Json first_id = ada.ask(score)["opponent_id"];
  bo.drop();
  hub.pass(1s);
  beat(hub.join("Bo"), ada);
  CHECK(ada.ask(score)["opponent_id"] != first_id);

  Json totals = totals_of(ada, "Ada");
  CHECK(totals["wins"] == 2);
  CHECK(totals["losses"] == 1);
  REQUIRE(totals["opponents"].size() == 2);
  CHECK(totals["opponents"][0]["losses"] == 1);
  CHECK(totals["opponents"][1]["wins"] == 2);
  CHECK(totals_of(hub.join("Bo", {{"guest", true}, {"token", bo.token}}), "Bo")["losses"] == 2);
}

TEST_CASE("both players have one running score, which outlasts other games and ends with a long break") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  const auto running = [](Client& asker, const char* player, const char* opponent) {
    Json score = asker.ask({{"type", "score"}, {"player", player}, {"opponent", opponent}, {"running", true}});
    return std::pair(score["running"]["wins"].get<int>(), score["running"]["losses"].get<int>());
  };
  beat(bo, ada);
  hub.pass(61min);
  CHECK(running(ada, "Ada", "Bo") == std::pair(0, 0));
  for (int game = 0; game < 25; ++game) {
    beat(ada, bo, {{"room", "ours"}, {"private", true}});
    hub.pass(50min);
  }
  beat_the_computer(ada, "easy");
  beat(bo, ada);
  CHECK(running(ada, "Ada", "Bo") == std::pair(25, 1));
  CHECK(running(bo, "Bo", "Ada") == std::pair(1, 25));
  CHECK(running(hub.join("Cy"), "Ada", "Bo") == std::pair(0, 1));
  bo.drop();
  hub.join("Bo");
  CHECK(running(ada, "Ada", "Bo") == std::pair(0, 0));
}

TEST_CASE("totals have the highest level beaten on each board, but not from a chosen position") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  for (const char* level : {"level2", "easy", "level3"}) beat_the_computer(ada, level);
  beat_the_computer(ada, "level3", {{"rows", 5}, {"cols", 5}, {"k", 3}});
  beat_the_computer(ada, "easy", {{"rows", 5}, {"cols", 5}, {"k", 3}});
  beat_the_computer(ada, "hard", {{"moves", R"([[1,1],[1,0]])"_json}, {"rows", 4}, {"cols", 4}, {"k", 3}});
  ada.ask({{"type", "play"}, {"bot", "hard"}});
  ada.ask({{"type", "resign"}});
  CHECK(totals_of(ada, "Ada")["levels_beaten"] == R"([{"rows":3,"cols":3,"k":3,"exact":false,"level":"easy"},
                                                      {"rows":5,"cols":5,"k":3,"exact":false,"level":"level3"}])"_json);
  CHECK(totals_of(ada, "easy bot")["cause"] == "wrong_value");
}

TEST_CASE("totals show a stranger neither private games nor a class") {
  School school({"Ida"});
  Client& ada = school.hub.join("Ada");
  beat(ada, school.hub.join("Bo"), {{"room", "ours"}, {"private", true}});
  beat(ada, school.sign_in("Ida"));
  CHECK(totals_of(ada, "Ada")["wins"] == 2);
  Client& stranger = school.hub.join("Cy");
  CHECK(totals_of(stranger, "Ada")["opponents"].empty());
  CHECK(totals_of(stranger, "Ida")["cause"] == "not_for_outsiders");
}

TEST_CASE("a corrected game is marked in a list, and counts as its correction says") {
  School school({"Ida", "Jo"});
  Client& ida = school.sign_in("Ida");
  Client& jo = school.sign_in("Jo");
  school.start("Cup", {&ida, &jo});
  both_move(ida, jo);
  resign(jo);
  const Json list{{"type", "list"}, {"player", "Ida"}, {"with_boards", true}};
  CHECK(!ida.ask(list)["games"][0].contains("corrected_to"));
  school.teacher->ask({{"type", "correct_result"}, {"tournament", "Cup"}, {"game", 1}, {"result", "tie"}});
  Json game = ida.ask(list)["games"][0];
  CHECK(game["corrected_to"] == "tie");
  CHECK(game["board"] == Json{"OX.", "...", "..."});
  CHECK(ida.ask({{"type", "replay"}, {"game", 1}})["corrected_to"] == "tie");
  CHECK(totals_of(ida, "Ida")["ties"] == 1);
  CHECK(ida.ask({{"type", "score"}, {"player", "Ida"}})["wins"] == 0);
}

}  // namespace ttt::test
