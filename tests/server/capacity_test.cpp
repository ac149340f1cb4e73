// Nobody can use up the server's games, rooms, places or disk for everyone else.
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using server::DiskRoom;

const Json play_a_bot{{"type", "play"}, {"bot", "easy"}};
const Json enter_t{{"type", "enter"}, {"tournament", "t"}};

Client& open_tournament(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  REQUIRE(teacher.ask({{"type", "create_tournament"}, {"tournament", "t"}, {"format", "round_robin"}})["status"] ==
          "open");
  return teacher;
}

/// Each player has an address of its own, so that none is slowed.
void start_games_and_hang_up(TestHub& hub, std::size_t count, bool in_rooms) {
  for (std::size_t number = 0; number < count; ++number) {
    const std::string name = std::to_string(number);
    const Client& passer = hub.connect(name);
    Json play = play_a_bot;
    if (in_rooms) play["room"] = name;
    passer.send({{"type", "hello"}, {"name", name}});
    passer.send(play);
    while (hub.hub().serve_next(hub.now())) {
    }
    hub.hub().disconnect(passer.connection, hub.now());
  }
  hub.deliver();
}

Json result_of(Client& reader, int game) { return reader.ask({{"type", "replay"}, {"game", game}})["result"]; }

}  // namespace

// Wine's allocator takes many minutes over the memory that so many games leave free at a restart.
TEST_CASE("unattended games give way to people who are here, oldest first, and never keep a tournament from starting",
          "[slow][posix]") {
  TestHub hub;
  Client& present = hub.join("Present");
  present.ask(play_a_bot);
  start_games_and_hang_up(hub, limits::casual_games - 1, false);
  REQUIRE(hub.hub().running_games() == limits::casual_games);

  Client& ada = hub.join("Ada");
  CHECK(ada.ask(play_a_bot)["type"] == "state");
  CHECK(result_of(ada, 1).is_null());
  CHECK(result_of(ada, 2) == "aborted");
  CHECK(result_of(ada, 3).is_null());

  hub.restart();
  CHECK(hub.join("Bo").ask(play_a_bot)["type"] == "state");
  Client& teacher = open_tournament(hub);
  for (const char* name : {"Cy", "Di"}) CHECK(hub.join(name).ask(enter_t)["type"] == "entered");
  teacher.ask({{"type", "start_tournament"}, {"tournament", "t"}});
  CHECK(hub.hub().running_games() == limits::casual_games + 1);
}

TEST_CASE("an unattended room gives way to a new one", "[slow]") {
  TestHub hub({}, ":memory:");
  start_games_and_hang_up(hub, limits::rooms, true);
  auto [ada, bo] = hub.pair({{"room", "ours"}});
  CHECK(result_of(ada, 1) == "aborted");
  CHECK(result_of(ada, 2).is_null());
}

TEST_CASE("the places of those who entered a tournament and went are used again") {
  TestHub hub({}, ":memory:");
  Client& teacher = open_tournament(hub);
  hub.join("Ada").ask(enter_t);
  const bool one_name = GENERATE(true, false);
  const bool leaves = one_name || GENERATE(true, false);
  for (std::size_t time = 0; time < limits::entrants + 10; ++time) {
    Client& pest = hub.join(one_name ? "pest" : std::to_string(time));
    REQUIRE(pest.ask(enter_t)["type"] == "entered");
    if (leaves) pest.ask({{"type", "leave"}, {"tournament", "t"}});
    pest.drop();
  }
  CHECK(hub.join("Bo").ask(enter_t)["type"] == "entered");
  Json rows = teacher.ask({{"type", "standings"}, {"tournament", "t"}})["standings"];
  CHECK(rows.size() == (leaves ? 2 : limits::entrants));
  CHECK(std::ranges::count(rows, true, [](const Json& row) { return row["online"].get<bool>(); }) == 2);
}

TEST_CASE("whoever gives up game after game is made to wait, and a classmate who plays is not") {
  TestHub hub({}, ":memory:");
  auto [ada, bo] = hub.pair();
  Client& quitter = hub.join("Quitter");
  const char* way_out = GENERATE("leave", "resign");
  int games = 0;
  while (games < 2 * limits::games_given_up.burst && !quitter.ask(play_a_bot).is_null()) {
    quitter.send({{"type", way_out}});
    hub.pass(8ms);
    ++games;
  }
  CHECK(games > limits::games_given_up.burst);
  CHECK(games < 2 * limits::games_given_up.burst);
  win_top_row(ada, bo);
  CHECK(ada.ask(play_a_bot)["type"] == "state");
  hub.pass(limits::churn_delay);
  CHECK(quitter.next()["type"] == "state");
}

TEST_CASE("on a nearly full disk new casual games are refused with the cause, and all else goes on") {
  DiskRoom room = DiskRoom::enough;
  TestHub hub({.disk_room = [&] { return room; }});
  auto [ada, bo] = hub.pair({{"games", 5}});
  Client& teacher = open_tournament(hub);

  room = DiskRoom::low;
  Client& cy = hub.join("Cy");
  Client& di = hub.join("Di");
  Json refused = cy.ask(play_a_bot);
  CHECK(refused["code"] == "over_limit");
  CHECK_HAS(refused["message"], "disk is nearly full");
  CHECK_HAS(hub.log.at(0), "disk is nearly full");
  win_top_row(ada, bo);
  CHECK(bo.state["your_turn"] == true);

  room = DiskRoom::critical;
  win_top_row(bo, ada);
  CHECK(bo.state["reason"] == "cancelled");
  for (Client* pupil : {&cy, &di}) pupil->ask(enter_t);
  teacher.ask({{"type", "start_tournament"}, {"tournament", "t"}});
  cy.state["your_turn"] ? win_top_row(cy, di) : win_top_row(di, cy);

  room = DiskRoom::enough;
  CHECK(ada.ask(play_a_bot)["type"] == "state");
}

}  // namespace ttt::test
