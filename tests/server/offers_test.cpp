// Draws, take-backs and hints.
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

Json offer_of(const char* what) { return {{"type", "offer"}, {"what", what}}; }

}  // namespace

TEST_CASE("a draw is agreed by offering it too, and only the opponent's move lets the offer lapse") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  CHECK(ada.ask(offer_of("truce"))["code"] == "bad_request");
  CHECK(ada.ask(offer_of("draw"))["type"] == "done");
  CHECK(bo.next("offered") == Json{{"type", "offered"}, {"what", "draw"}, {"game", 1}, {"mark", "O"}});
  CHECK(ada.ask(offer_of("draw"))["type"] == "done");
  CHECK(bo.next().is_null());
  ada.move(1, 1);
  CHECK(bo.ask({{"type", "offer"}, {"what", "draw"}, {"ply", 0}})["code"] == "stale");
  bo.move(0, 0);
  CHECK(bo.ask(offer_of("draw"))["type"] == "done");

  ada.drop();
  Client& back = hub.join("Ada", {{"token", ada.token}});
  CHECK(back.next("offered")["mark"] == "X");
  CHECK(back.ask(offer_of("draw"))["result"] == "tie");
  CHECK(bo.state["reason"] == "agreed");
  hub.restart();
  CHECK(hub.join("Cy").ask({{"type", "replay"}, {"game", 1}})["reason"] == "agreed");
}

TEST_CASE("a draw offer stands when the player who made it moves") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  ada.ask(offer_of("draw"));
  ada.move(1, 1);
  CHECK(bo.ask(offer_of("draw"))["reason"] == "agreed");
}

TEST_CASE("a take-back returns to just before the asker's last move, clocks and all, and is stored") {
  const bool journal_applied_first = GENERATE(true, false);
  const int plies = GENERATE(1, 2);
  TestHub hub;
  auto [ada, bo] = hub.pair({{"clock", {{"initial_ms", 60'000}, {"increment_ms", 1000}}}});
  ada.move(0, 0);
  CHECK(bo.ask(offer_of("takeback"))["code"] == "bad_request");
  bo.move(1, 1);
  const Json before = ada.state;
  hub.pass(5s);
  ada.move(2, 2);
  if (journal_applied_first) ada.ask({{"type", "list"}});
  if (plies == 2) bo.move(0, 2);
  ada.ask(offer_of("takeback"));
  CHECK(bo.ask(offer_of("takeback"))["ply"] == 2);
  CHECK(ada.state == before);

  ada.move(2, 0);
  hub.restart();
  CHECK(hub.join("Cy").ask({{"type", "replay"}, {"game", 1}})["moves"] == "[[0,0],[1,1],[2,0]]"_json);
  CHECK(hub.storage().game(1)->had_take_back);
}

TEST_CASE("an opening cannot be taken back") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  ada.ask({{"type", "play"}, {"bot", "easy"}, {"openings", 2}});
  hub.run_jobs();
  hub.deliver();
  CHECK(ada.ask(offer_of("takeback"))["code"] == "bad_request");
}

TEST_CASE("a declined offer cannot be made again for a while") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"rows", 9}, {"cols", 9}, {"k", 9}});
  ada.ask(offer_of("draw"));
  CHECK(ada.ask({{"type", "decline"}, {"player", "Ada"}})["code"] == "not_found");
  CHECK(bo.ask({{"type", "decline"}, {"player", "Ada"}})["type"] == "done");
  CHECK(ada.next("declined") == Json{{"type", "declined"}, {"player", "Bo"}, {"what", "draw"}});
  for (int col = 0; col < limits::plies_after_a_declined_offer / 2; ++col) {
    CHECK(ada.ask(offer_of("draw"))["code"] == "forbidden");
    ada.move(0, col);
    bo.move(1, col);
  }
  CHECK(ada.ask(offer_of("draw"))["type"] == "done");
}

TEST_CASE("a built-in player grants every take-back, declines a draw, and allows hints") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  ada.ask({{"type", "play"}, {"bot", "hard"}});
  ada.move(1, 1);
  CHECK(ada.ask({{"type", "hint"}})["code"] == "not_your_turn");
  if (GENERATE(true, false)) hub.run_jobs();
  CHECK(ada.ask(offer_of("takeback"))["type"] == "done");
  CHECK(ada.state["ply"] == 0);
  CHECK(hub.jobs.empty());
  ada.ask(offer_of("draw"));
  CHECK(ada.next()["type"] == "declined");

  CHECK(ada.ask({{"type", "hint"}})["type"] == "done");
  hub.run_jobs();
  CHECK(ada.next() == Json{{"type", "hint"}, {"game", 1}, {"ply", 0}, {"cell", {0, 0}}});
  ada.ask({{"type", "hint"}});
  ada.move(2, 2);
  hub.run_jobs();
  CHECK(ada.next("hint").is_null());
}

TEST_CASE("there are no hints against a person, and no offers in a tournament") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  CHECK(ada.ask({{"type", "hint"}})["code"] == "forbidden");
  win_top_row(ada, bo);
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  teacher.ask({{"type", "create_tournament"}, {"tournament", "Cup"}, {"format", "swiss"}});
  teacher.ask({{"type", "add_bot"}, {"tournament", "Cup"}, {"bot", "easy"}});
  ada.ask({{"type", "enter"}, {"tournament", "Cup"}});
  teacher.ask({{"type", "start_tournament"}, {"tournament", "Cup"}});
  REQUIRE(ada.state["tournament"] == "Cup");
  for (Json request : {offer_of("draw"), offer_of("takeback"), Json{{"type", "hint"}}}) {
    request["game"] = ada.state["game"];
    CHECK(ada.ask(request)["code"] == "forbidden");
  }
}

TEST_CASE("a game with a take-back is not rated, even after a restart") {
  TestHub hub;
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Json members = teacher.ask({{"type", "create_class"}, {"class", "7b"}, {"names", {"Ada", "Bo"}}})["members"];
  const auto sign_in = [&](std::size_t index) { return &hub.join("", {{"code", members[index]["code"]}}); };
  std::array pupils{sign_in(0), sign_in(1)};
  for (Client* each : pupils) each->ask({{"type", "play"}});
  pupils[0]->move(2, 2);
  for (Client* each : pupils) each->ask(offer_of("takeback"));
  hub.restart();
  pupils = {sign_in(0), sign_in(1)};
  win_top_row(*pupils[0], *pupils[1]);
  CHECK(pupils[0]->ask({{"type", "ladder"}, {"class", "7b"}})["ladder"].empty());

  for (Client* each : pupils) each->ask({{"type", "play"}});
  win_top_row(*pupils[0], *pupils[1]);
  CHECK(pupils[0]->ask({{"type", "ladder"}, {"class", "7b"}})["ladder"].size() == 2);
}

}  // namespace ttt::test
