// Games that start from an opening.
#include "common/protocol/report.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/lesson.hpp"

namespace ttt::test {
namespace {

/// Ada as O and Bo as X, in a game whose opening is still being chosen.
std::pair<Client&, Client&> pair_for_opening(TestHub& hub, Json play) {
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  play.update({{"type", "play"}, {"id", 1}});
  REQUIRE(ada.ask(play)["type"] == "waiting");
  REQUIRE(bo.ask(play).is_null());
  return {ada, bo};
}

Json resign_game(Client& player) { return player.ask({{"type", "resign"}, {"game", player.state["game"]}}); }

}  // namespace

TEST_CASE("openings must fit the board, and only equal terms are paired") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  CHECK_HAS(ada.ask({{"type", "play"}, {"openings", -1}})["message"], R"("openings" must be from 0 to 20)");
  CHECK_HAS(ada.ask({{"type", "play"}, {"openings", 21}, {"rows", 9}, {"cols", 9}})["message"], "from 0 to 20");
  CHECK_HAS(ada.ask({{"type", "play"}, {"openings", 8}})["message"], "from 0 to 7 on a 3x3 board");
  CHECK(ada.ask({{"type", "play"}, {"openings", 7}})["type"] == "waiting");
  CHECK(hub.join("Bo").ask({{"type", "play"}})["type"] == "waiting");
  CHECK(hub.join("Cy").ask({{"type", "play"}, {"openings", 0}})["players"]["O"] == "Bo");

  hub.join("Di").ask({{"type", "play"}, {"room", "lab"}, {"openings", 2}});
  const Json refused = hub.join("Eve").ask({{"type", "play"}, {"room", "lab"}, {"openings", 0}});
  CHECK(refused["terms"]["openings"] == 2);
  CHECK_HAS(refused["message"], "3 in a row, openings of 2 moves");
}

TEST_CASE("the first state has the opening, answers the request, and starts a clock that is untouched") {
  TestHub hub;
  auto [ada, bo] = pair_for_opening(hub, {{"openings", 3}, {"clock", {{"initial_ms", 1000}, {"increment_ms", 500}}}});
  bo.send({{"type", "ping"}});
  CHECK(ada.ask({{"type", "move"}, {"row", 0}, {"col", 0}})["code"] == "stale");
  Client& fan = hub.join("Fan");
  CHECK(fan.ask({{"type", "watch"}, {"game", 1}})["type"] == "waiting");
  hub.pass(5s);
  REQUIRE(bo.inbox.empty());

  hub.run_jobs();
  const Json first = bo.next();
  CHECK(first["id"] == 1);
  CHECK(first["ply"] == 3);
  CHECK(first["openings"] == 3);
  CHECK(first["your_turn"] == true);
  CHECK(first["time_ms"] == Json{{"O", 1000}, {"X", 1000}});
  CHECK(bo.next()["type"] == "pong");
  CHECK(ada.next()["board"] == first["board"]);
  CHECK(fan.next()["board"] == first["board"]);

  hub.pass(200ms);
  const Json times{{"O", 1000}, {"X", 1300}};
  CHECK(bo.ask(first_free_move(first))["time_ms"] == times);
  hub.restart();
  Client& back = hub.join("Ada", {{"token", ada.token}});
  CHECK(back.state["time_ms"] == times);
  const Json record = back.ask({{"type", "replay"}, {"game", 1}});
  CHECK(record["openings"] == 3);
  CHECK(record["move_times_ms"] == Json{0, 0, 0, 200});
}

TEST_CASE("each opening is played from both sides, through a series, a rematch and restarts") {
  TestHub hub;
  auto [first_ada, first_bo] = pair_for_opening(hub, {{"openings", 2}, {"games", 3}});
  Client* ada = &first_ada;
  Client* bo = &first_bo;
  const auto restart = [&] {
    hub.restart();
    ada = &hub.join("Ada", {{"token", ada->token}});
    bo = &hub.join("Bo", {{"token", bo->token}});
  };
  std::vector<Json> boards;
  std::vector<bool> was_chosen;
  for (int game = 1; game <= 6; ++game) {
    if (game == 4) {
      for (Client* each : {ada, bo}) each->ask({{"type", "rematch"}});
    }
    restart();
    was_chosen.push_back(!hub.jobs.empty());
    hub.run_jobs();
    check_invariants(hub.hub());
    REQUIRE(ada->state["game"] == game);
    CHECK(ada->state["ply"] == 2);
    CHECK(ada->state["you"] == (game % 2 == 1 ? "O" : "X"));
    boards.push_back(ada->state["board"]);
    resign_game(*ada);
  }
  CHECK(was_chosen == std::vector{true, false, true, false, true, false});
  for (const std::size_t game : {0U, 2U, 4U}) CHECK(boards[game] == boards[game + 1]);
}

TEST_CASE("a built-in player waits for the opening, and plays it from the other side in a rematch") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  ada.ask({{"type", "play"}, {"bot", "easy"}, {"openings", 1}});
  hub.run_jobs();
  const Json first = ada.next();
  CHECK(first["ply"] == 1);
  hub.run_jobs();
  CHECK(ada.next()["ply"] == 2);
  resign_game(ada);
  const Json second = ada.ask({{"type", "rematch"}});
  CHECK(second["board"] == first["board"]);
  CHECK(second["your_turn"] == true);
  resign_game(ada);
  CHECK(ada.ask({{"type", "rematch"}, {"id", "again"}}).is_null());
  hub.run_jobs();
  const Json third = ada.next();
  CHECK(third["id"] == "again");
  CHECK(third["board"] != first["board"]);
}

TEST_CASE("a game that is left is aborted until each player has made a move of their own") {
  const int moves = GENERATE(0, 1, 2);
  TestHub hub;
  auto [ada, bo] = pair_for_opening(hub, {{"openings", 2}, {"rows", 4}, {"cols", 4}});
  hub.run_jobs();
  if (moves > 0) ada.ask(first_free_move(ada.state));
  if (moves > 1) bo.ask(first_free_move(bo.state));
  ada.ask({{"type", "leave"}});
  CHECK(bo.state["result"] == (moves == 2 ? "X" : "aborted"));
}

TEST_CASE("a player can leave or drop while the opening is being chosen") {
  TestHub hub;
  auto [ada, bo] = pair_for_opening(hub, {{"openings", 2}});
  SECTION("leaving answers the other's request, and ends the search") {
    CHECK(ada.ask({{"type", "leave"}, {"id", 2}}) == Json{{"type", "left"}, {"id", 2}});
    CHECK(bo.state["id"] == 1);
    CHECK(bo.state["result"] == "aborted");
    CHECK(hub.jobs.empty());
    CHECK(bo.ask({{"type", "replay"}, {"game", 1}})["moves"].empty());
  }
  SECTION("a drop is told after the first state") {
    bo.drop();
    CHECK(ada.inbox.empty());
    hub.run_jobs();
    CHECK(ada.next()["ply"] == 2);
    CHECK(ada.next()["online"] == false);
  }
  check_invariants(hub.hub());
}

TEST_CASE("a pairing plays each opening from both sides, also after a restart and when a game is played again") {
  const TempFolder folder;
  Lesson lesson("round_robin", 2, {{"openings", 2}, {"games", 4}}, folder / "data.db");
  CHECK(lesson.order("start_tournament")["terms"]["openings"] == 2);
  const auto play_one = [&] {
    lesson.hub.pass(5s);
    lesson.hub.run_jobs();
    const Json first = lesson.pupils[0]->state;
    REQUIRE(first["result"].is_null());
    CHECK(first["ply"] == 2);
    resign_game(*lesson.pupils[0]);
    return first["board"];
  };
  const Json first = play_one();
  CHECK(play_one() == first);
  const Json third = play_one();
  CHECK(third != first);
  lesson.order("play_again", {{"pairing", 1}, {"number", 1}});
  CHECK(play_one() == first);
  lesson.restart();
  lesson.come_back(0);
  lesson.come_back(1);
  CHECK(play_one() == third);
  CHECK(lesson.order("standings")["status"] == "finished");
}

TEST_CASE("a knockout's extra games share an opening of their own") {
  server::Tournament tournament;
  tournament.terms.games = 3;
  std::vector<std::optional<std::size_t>> twins(5);
  for (std::size_t number = 0; number < twins.size(); ++number) twins[number] = tournament.twin_of_leg(number);
  CHECK(twins == decltype(twins){1, 0, std::nullopt, 4, 3});
}

TEST_CASE("whoever never comes to a game with an opening forfeits it") {
  Lesson lesson("round_robin", 2, {{"openings", 2}, {"games", 1}, {"clock", {{"move_ms", 1000}}}});
  for (Client* pupil : lesson.pupils) pupil->drop();
  lesson.order("start_tournament");
  lesson.hub.run_jobs();
  lesson.hub.pass(1s);
  const Json game = lesson.order("results")["games"][0];
  CHECK(game["result"] == "aborted");
  CHECK(game["forfeit"] == true);
}

TEST_CASE("a replay starts from the opening") {
  Game game({}, {}, 2);
  game.open_with({{0, 0}, {1, 1}});
  REQUIRE(!game.replay({{2, 2}}));
  const auto states = states_of(record_of(game, {}, 0));
  REQUIRE(states.size() == 2);
  CHECK(states.front().ply == 2);
}

}  // namespace ttt::test
