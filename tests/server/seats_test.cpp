#include "tests/support/test_hub.hpp"

namespace ttt::test {

using namespace std::chrono_literals;

TEST_CASE("a held name needs its token, and a free one starts a new history") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  ada.drop();
  CHECK(hub.connect().ask({{"type", "hello"}, {"name", "ADA"}})["code"] == "name_taken");
  CHECK(hub.connect().ask({{"type", "hello"}, {"name", "Ada"}, {"token", bo.token}})["code"] == "name_taken");
  bo.ask({{"type", "resign"}});

  Client& stranger = hub.join("Ada", {{"token", bo.token}});
  CHECK(stranger.token != bo.token);
  CHECK(stranger.next()["game"].is_null());
  CHECK(stranger.ask({{"type", "list"}, {"player", "Ada"}})["games"].empty());
  stranger.drop();

  Client& back = hub.join("ada", {{"token", ada.token}});
  CHECK(back.token == ada.token);
  CHECK(back.next()["game"] == 1);
  CHECK(back.next()["result"] == "O");
  CHECK(back.state["you"] == "O");
  CHECK(back.ask({{"type", "list"}, {"player", "Ada"}})["games"].size() == 1);
  CHECK(hub.join("Ada", {{"token", ada.token}}).next()["game"].is_null());
}

TEST_CASE("a takeover replaces the old connection, whose late close unseats nobody") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  Client& again = hub.join("Ada", {{"token", ada.token}});
  CHECK(ada.next()["code"] == "replaced");
  CHECK(ada.closed);
  ada.drop();
  hub.pass(1h);
  CHECK(bo.next().is_null());
  CHECK(again.move(0, 0)["ply"] == 1);
}

TEST_CASE("a seat is held for the grace and no longer") {
  TestHub hub({.grace = 10s});
  auto [ada, bo] = hub.pair();
  ada.move(0, 0);
  bo.move(1, 1);
  ada.drop();
  CHECK(bo.next() == R"({"type":"presence","game":1,"mark":"O","online":false,"grace_ms":10000})"_json);
  hub.pass(9999ms);
  Client& back = hub.join("Ada", {{"token", ada.token}});
  CHECK(bo.next()["online"] == true);
  CHECK(back.state["your_turn"] == true);
  back.drop();
  hub.pass(9999ms);
  CHECK(bo.state["result"].is_null());
  hub.pass(1ms);
  CHECK(bo.state["result"] == "X");
  CHECK(bo.state["reason"] == "abandoned");
}

TEST_CASE("a clock runs while its player is away, and flags at zero") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"clock", {{"initial_ms", 5000}, {"increment_ms", 1000}}}});
  hub.pass(2s);
  CHECK(ada.move(0, 0)["time_ms"] == Json{{"O", 4000}, {"X", 5000}});
  bo.drop();
  hub.pass(5s);
  CHECK(ada.state["reason"] == "time");
  CHECK(ada.state["time_ms"] == Json{{"O", 4000}, {"X", 0}});
  CHECK(hub.join("Bo", {{"token", bo.token}}).state["time_ms"] == ada.state["time_ms"]);
}

TEST_CASE("a move that is read before its deadline fires counts") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"clock", {{"move_ms", 100}}}});
  hub.skip(5s);
  CHECK(ada.move(0, 0)["ply"] == 1);
  hub.pass(99ms);
  CHECK(bo.state["result"].is_null());
}

TEST_CASE("after a restart the grace starts when one is back, and the clocks when both are") {
  TestHub hub({.grace = 60s});
  auto [ada, bo] = hub.pair({{"clock", {{"initial_ms", 5000}}}, {"games", 3}, {"room", "lab"}});
  win_top_row(ada, bo);
  hub.pass(1s);
  bo.move(0, 0);
  ada.move(1, 1);
  hub.restart();
  hub.pass(23h);
  CHECK(hub.join("Cy").ask({{"type", "play"}, {"room", "lab"}})["code"] == "room_full");

  Client& first = hub.join("Bo", {{"token", bo.token}});
  CHECK(first.state == bo.state);
  CHECK(first.next("presence")["clock_stopped"] == true);
  hub.pass(59s);
  SECTION("and the second comes") {
    CHECK(hub.join("Ada", {{"token", ada.token}}).state["time_ms"] == Json{{"O", 4000}, {"X", 5000}});
    hub.pass(4s);
    CHECK(first.next("state")["reason"] == "time");
    CHECK(first.state["series"] == R"({"number":3,"of":3,"score":{"O":2,"X":0}})"_json);
  }
  SECTION("and the second does not") {
    hub.pass(1s);
    CHECK(first.state["result"] == "O");
    CHECK(first.state["reason"] == "abandoned");
  }
}

TEST_CASE("a game that nobody comes back to is aborted a day after the restart") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  ada.move(0, 0);
  bo.move(1, 1);
  hub.restart();
  hub.pass(24h);
  hub.restart();
  CHECK(hub.join("Ada", {{"token", ada.token}}).state["result"] == "aborted");
}

}  // namespace ttt::test
