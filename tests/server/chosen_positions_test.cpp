// Asking the engine about a position, and playing a built-in player from one.
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

Json evaluate(Client& asker, const Json& moves) {
  Json refusal = asker.ask({{"type", "evaluate"}, {"moves", moves}});
  if (!refusal.is_null()) return refusal;
  asker.hub.run_jobs();
  asker.hub.deliver();
  return asker.next();
}

Json play_from(const Json& moves, const Json& more = Json::object()) {
  Json request{{"type", "play"}, {"bot", "easy"}, {"moves", moves}};
  request.update(more);
  return request;
}

Json won_by_noughts() { return R"([[0,0],[1,0],[0,1],[1,1],[0,2]])"_json; }

}  // namespace

TEST_CASE("anyone may ask the engine about legal moves") {
  TestHub hub;
  Client& fan = hub.join("Fan", as_guest);
  CHECK(evaluate(fan, R"([[0,0]])"_json)["best"] == Json{0, 1});
  Json ended = evaluate(fan, won_by_noughts());
  CHECK(ended["best"].is_null());
  CHECK(ended["line"].size() == 3);
  for (const Json& moves : {R"([[0,0],[0,0]])"_json, R"([[3,0]])"_json, R"([[-1,0]])"_json})
    CHECK(evaluate(fan, moves)["field"] == "moves");
}

TEST_CASE("the engine does not help someone who is playing a person, even in another tab") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  CHECK(evaluate(ada, Json::array())["cause"] == "in_a_game");
  CHECK(evaluate(hub.join("Ada", {{"guest", true}, {"token", ada.token}}), Json::array())["cause"] == "in_a_game");
  bo.ask({{"type", "resign"}});
  CHECK(evaluate(ada, Json::array())["type"] == "evaluation");
}

TEST_CASE("a game from a chosen position gives the player the side to move, and its rematch is the same") {
  TestHub hub;
  const std::string token = hub.join("Ada").token;
  Json moves = Json::array();
  for (int ply = 0; ply < 25; ++ply) moves.push_back({2 * (ply / 7), 2 * (ply % 7)});
  const Json first = hub.join("Ada", {{"token", token}}).ask(play_from(moves, {{"rows", 15}, {"cols", 15}}));
  CHECK(first["openings"] == 25);
  CHECK(first["chosen_opening"] == true);
  CHECK(first["you"] == "X");

  hub.restart();
  Client& ada = hub.join("Ada", {{"token", token}});
  CHECK(ada.state == first);
  CHECK(ada.ask({{"type", "offer"}, {"what", "takeback"}})["cause"] == "nothing_to_take_back");
  for (const Json& rematch :
       {Json{{"type", "rematch"}}, Json{{"type", "rematch"}}, Json{{"type", "rematch"}, {"game", 1}}}) {
    ada.ask({{"type", "resign"}});
    Json again = ada.ask(rematch);
    again["game"] = 1;
    CHECK(again == first);
  }
}

TEST_CASE("a chosen position must be legal and unfinished, and is only for one game against a built-in player") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  const Json centre = R"([[1,1]])"_json;
  for (const Json& request :
       {play_from(won_by_noughts()), play_from(R"([[1,1],[1,1]])"_json), play_from(centre, {{"games", 2}}),
        play_from(centre, {{"openings", 2}}), play_from(centre, {{"variant", "gravity"}})})
    CHECK(ada.ask(request)["field"] == "moves");
  CHECK(ada.ask(play_from(centre, {{"bot", nullptr}}))["field"] == "bot");
}

}  // namespace ttt::test
