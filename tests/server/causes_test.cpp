// Refusals that share a code are told apart by their causes and facts.
#include "tests/support/lesson.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

/// An error's cause and facts.
Json facts_of(Json error) {
  REQUIRE(error["type"] == "error");
  for (const char* field : {"type", "code", "message"}) error.erase(field);
  return error;
}

}  // namespace

TEST_CASE("a name that is taken is refused with what holds it") {
  School school({"Ida Voss"});
  school.hub.join("Ada");
  school.teacher->ask({{"type", "create_tournament"}, {"tournament", "codeclub"}, {"format", "swiss"}});
  school.hub.join("Bo").ask({{"type", "enter"}, {"tournament", "codeclub"}});

  CHECK(facts_of(school.hello({{"name", "ada"}})) == R"({"cause":"name_held","name":"ada"})"_json);
  CHECK(facts_of(school.hello({{"name", "Ida Voss"}})) == R"({"cause":"name_of_member","name":"Ida Voss"})"_json);
  CHECK(facts_of(school.hello({{"name", "Bo"}})) ==
        R"({"cause":"name_in_tournament","name":"Bo","tournament":"codeclub","status":"open"})"_json);
}

TEST_CASE("a refusal gives a name as it was typed, and not as a private list spells it") {
  School school({"Ida McVoss"});
  CHECK(school.hello({{"name", "ida mcvoss"}})["name"] == "ida mcvoss");

  school.teacher->ask(
      {{"type", "create_tournament"}, {"tournament", "T"}, {"format", "swiss"}, {"roster", {"Zoë Müller"}}});
  const Json enter{{"type", "enter"}, {"tournament", "T"}};
  school.hub.join("Zoë Müller").ask(enter);
  CHECK(facts_of(school.hub.join("muller zoe").ask(enter)) ==
        R"({"cause":"name_of_entrant","name":"muller zoe","not_joined":[]})"_json);
}

TEST_CASE("a player who is busy is told with what") {
  Lesson lesson("swiss", 1);
  const Json in_a_tournament = R"({"cause":"in_a_tournament","tournament":"T","status":"open"})"_json;
  CHECK(facts_of(lesson.pupils[0]->ask({{"type", "play"}})) == in_a_tournament);
  CHECK(facts_of(lesson.pupils[0]->ask({{"type", "challenge"}, {"player", "Ada"}})) == in_a_tournament);
  auto [ada, bo] = lesson.hub.pair();
  CHECK(facts_of(ada.ask({{"type", "play"}})) == R"({"cause":"in_a_game"})"_json);
  CHECK(facts_of(lesson.hub.join("Cy").ask({{"type", "challenge"}, {"player", "bo"}})) ==
        R"({"cause":"player_busy","player":"Bo"})"_json);
}

TEST_CASE("what is forbidden says whether the admin key is all that would do") {
  School school({"Ida Voss"});
  Client& stranger = school.hub.join("Ada");
  CHECK(stranger.ask({{"type", "who"}})["cause"] == "needs_admin_key");
  CHECK(stranger.ask({{"type", "ladder"}, {"class", "7b"}})["cause"] == "not_for_outsiders");
}

TEST_CASE("a move that is stale or out of turn does not prompt a bot to move again") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  CHECK(facts_of(bo.move(0, 0)) == R"({"cause":"not_your_turn"})"_json);
  CHECK(facts_of(ada.ask({{"type", "move"}, {"row", 0}, {"col", 0}, {"ply", 3}})) ==
        R"({"cause":"wrong_ply","ply":0})"_json);
  CHECK(facts_of(ada.ask({{"type", "move"}, {"row", 0}, {"col", 0}, {"game", 9}})) ==
        R"({"cause":"wrong_game","game":1})"_json);
}

}  // namespace ttt::test
