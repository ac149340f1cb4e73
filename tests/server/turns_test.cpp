// Whatever one client asks for, the others' clocks and answers are as if it were not there.
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

const Json a_second_a_move{{"clock", {{"move_ms", 1000}}}};

Json move_to(int row, int col) { return {{"type", "move"}, {"row", row}, {"col", col}}; }

void fire_deadlines(TestHub& hub) {
  while (hub.hub().expire_next(hub.now().steady, hub.now())) {
  }
  hub.commit();
}

}  // namespace

TEST_CASE("a clock starts when its player's state is sent, however long the server took to send it") {
  TestHub hub;
  auto [ada, bo] = hub.pair(a_second_a_move);
  ada.send(move_to(0, 0));
  hub.skip(2s);
  hub.commit(3s);
  hub.pass(999ms);
  CHECK(bo.state["result"].is_null());
  CHECK(bo.move(1, 1)["ply"] == 2);
  hub.pass(1001ms);
  CHECK(bo.state["reason"] == "time");
  CHECK(bo.state["result"] == "X");
}

TEST_CASE("a move is timed to when it arrived, and not to when it was read") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"clock", {{"initial_ms", 1000}}}});
  const Instant arrived = hub.now().steady + 100ms;
  hub.skip(3s);
  hub.hub().receive(ada.connection, move_to(0, 0).dump(), arrived, hub.now());
  hub.deliver();
  CHECK(bo.state["time_ms"] == Json{{"O", 900}, {"X", 1000}});
}

TEST_CASE("a flag waits for a move that came in time and is behind another request") {
  TestHub hub;
  auto [ada, bo] = hub.pair(a_second_a_move);
  const bool in_time = GENERATE(true, false);
  ada.send({{"type", "ping"}});
  hub.skip(in_time ? 900ms : 1100ms);
  ada.send(move_to(0, 0));
  hub.skip(1s);
  fire_deadlines(hub);
  CHECK(bo.state["result"].is_null());
  hub.deliver();
  CHECK(bo.state["ply"] == (in_time ? 1 : 0));
  CHECK(bo.state["result"] == (in_time ? Json() : Json("X")));
}

TEST_CASE("a move that came too late does not close a reseat") {
  TestHub hub;
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  auto [ada, bo] = hub.pair(a_second_a_move);
  const std::string name = ada.state["players"]["O"];
  REQUIRE(teacher.ask({{"type", "reseat"}, {"player", name}})["type"] == "done");
  ada.send({{"type", "ping"}});
  hub.skip(1100ms);
  ada.send(move_to(0, 0));
  hub.skip(1s);
  fire_deadlines(hub);
  hub.deliver();
  REQUIRE(bo.state["result"] == "X");
  CHECK(hub.connect().ask({{"type", "hello"}, {"name", name}})["type"] == "welcome");
}

TEST_CASE("a move does not wait for anyone else's requests") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  Client& greedy = hub.join("greedy", {{"guest", true}});
  greedy.inbox.clear();
  for (int i = 0; i < 12; ++i) greedy.send({{"type", "list"}});
  ada.send(move_to(0, 0));
  hub.commit();
  CHECK(bo.state["ply"] == 1);
  CHECK(greedy.inbox.empty());
}

TEST_CASE("connections take turns by the time that they use, and all are served in the end") {
  server::Nanos cost{};
  server::Nanos watch{};
  TestHub hub({.stopwatch = [&] { return watch += cost; }});
  std::vector<Client*> crowd;
  while (crowd.size() < 50) crowd.push_back(&hub.connect());
  Client& light = hub.connect();
  for (const Client* greedy : crowd) {
    for (int i = 0; i < 12; ++i) greedy->send({{"type", "ping"}});
  }
  cost = 5ms;
  for (std::size_t i = 0; i < crowd.size(); ++i) hub.hub().serve_next(hub.now());

  cost = 10us;
  for (std::size_t asked = 1; asked <= 20; ++asked) {
    light.send({{"type", "ping"}});
    hub.hub().serve_next(hub.now());
    hub.commit();
    REQUIRE(light.inbox.size() == asked);
  }
  hub.deliver();
  for (const Client* greedy : crowd) CHECK(greedy->inbox.size() == 12);
}

TEST_CASE("a bot that moves as fast as it can is never refused or made to wait", "[slow]") {
  TestHub hub({}, ":memory:");
  auto [ada, bo] = hub.pair({{"games", 1200}});
  for (int games = 0; games < 1200; games += 2) {
    win_top_row(ada, bo);
    win_top_row(bo, ada);
  }
  CHECK(ada.ask({{"type", "ping"}})["type"] == "pong");
}

TEST_CASE("finished things are read by a job, and a connection's answers stay in order") {
  TestHub hub;
  Client& teacher = hub.join("teacher", {{"admin_key", TestHub::admin_key}});
  teacher.ask({{"type", "create_tournament"}, {"tournament", "t"}, {"format", "swiss"}});
  teacher.ask({{"type", "end_tournament"}, {"tournament", "t"}});
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);

  Json request =
      GENERATE(R"({"type":"standings","tournament":"t"})"_json, R"({"type":"results","tournament":"t"})"_json,
               R"({"type":"watch","tournament":"t"})"_json, R"({"type":"tournaments"})"_json, R"({"type":"list"})"_json,
               R"({"type":"replay","game":1})"_json, R"({"type":"watch","game":1})"_json);
  request["id"] = 1;
  ada.inbox.clear();
  ada.send(request);
  ada.send({{"type", "ping"}, {"id", 2}});
  while (hub.hub().serve_next(hub.now())) {
  }
  hub.commit();
  CHECK(ada.inbox.empty());
  CHECK(std::ranges::count(hub.jobs, server::Lane::history, [](const auto& job) { return job.first.lane; }) == 1);

  hub.deliver();
  Json answer = ada.next();
  CHECK(answer["id"] == 1);
  CHECK(answer["type"] != "error");
  CHECK(ada.next()["id"] == 2);
}

TEST_CASE("a read of the history finds the move that was sent just before it") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  ada.send(move_to(2, 2));
  CHECK(ada.ask({{"type", "replay"}, {"game", 1}})["type"] == "state");
  CHECK(ada.next()["moves"] == R"([[2,2]])"_json);
}

TEST_CASE("a search ends with its game, and pauses while its player is away") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  ada.ask({{"type", "play"}, {"bot", "hard"}});
  ada.move(0, 0);
  REQUIRE(hub.jobs.size() == 1);
  SECTION("resigning") {
    ada.ask({{"type", "resign"}});
    CHECK(hub.jobs.empty());
  }
  SECTION("hanging up") {
    ada.drop();
    CHECK(hub.jobs.empty());
    const Client& back = hub.join("Ada", {{"token", ada.token}});
    hub.run_jobs();
    CHECK(back.state["ply"] == 2);
  }
}

TEST_CASE("an analysis ends with its reader") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);
  const Json analyse{{"type", "analyse"}, {"game", 1}};
  for (int i = 0; i < 100; ++i) {
    Client& hasty = hub.join("hasty", {{"guest", true}});
    REQUIRE(hasty.ask(analyse)["type"] == "waiting");
    hasty.drop();
  }
  CHECK(hub.jobs.empty());
}

}  // namespace ttt::test
