// The lobby's list, challenges, and rematches after someone has been away.
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

Json to_player(const char* type, const char* player, const Json& more = Json::object()) {
  Json request{{"type", type}, {"player", player}};
  request.update(more);
  return request;
}

}  // namespace

TEST_CASE("the lobby lists who is here and who waits, and nothing of a private room") {
  TestHub hub;
  hub.pair();
  hub.join("Cy").ask({{"type", "play"}, {"rows", 9}, {"cols", 9}});
  hub.join("Di").ask({{"type", "play"}, {"room", "hideout"}, {"private", true}});
  hub.join("Eve").ask({{"type", "play"}, {"room", "open"}});
  Client& fan = hub.join("Fan", {{"guest", true}});
  Json lobby = fan.ask({{"type", "lobby"}});
  CHECK(lobby["people"].size() == 5);
  CHECK(lobby["people"][0] == Json{{"name", "Ada"}, {"playing", true}});
  CHECK(lobby["people"][2] == Json{{"name", "Cy"}, {"playing", false}});
  REQUIRE(lobby["waiting"].size() == 2);
  CHECK(lobby["waiting"][0]["terms"]["k"] == 5);
  CHECK(lobby["waiting"][1]["name"] == "Eve");
  CHECK(!has(lobby.dump(), "hideout"));
  CHECK(fan.ask({{"type", "lobby"}, {"room", "HIDEOUT"}})["waiting"][0]["private"] == true);

  Client& gus = hub.join("Gus");
  CHECK(lobby["waiting"][1]["in_a_room"] == true);
  for (const char* in_a_room : {"Di", "Eve"}) CHECK(gus.ask(to_player("join", in_a_room))["code"] == "not_found");
  gus.ask({{"type", "play"}, {"rows", 4}});
  CHECK(gus.ask(to_player("join", "Gus"))["code"] == "not_found");
  CHECK(gus.ask(to_player("join", "Cy", {{"rows", 3}}))["terms"]["rows"] == 9);
  CHECK(gus.ask(to_player("join", "cy", {{"rows", 9}}))["players"] == Json{{"O", "Cy"}, {"X", "Gus"}});
  CHECK(fan.ask({{"type", "lobby"}})["waiting"].size() == 1);
}

TEST_CASE("a private room stays private, on its terms, when its waiter drops") {
  TestHub hub;
  const Json wish{{"type", "play"}, {"room", "ours"}, {"private", true}, {"rows", 7}};
  Client& ada = hub.join("Ada");
  ada.ask(wish);
  ada.drop();
  hub.join("Bo").ask({{"type", "play"}, {"room", "ours"}});
  Client& back = hub.join("Ada", {{"token", ada.token}});
  CHECK(back.ask({{"type", "lobby"}})["waiting"].empty());
  CHECK(back.ask(wish)["private"] == true);

  Client& cy = hub.join("Cy");
  cy.ask({{"type", "play"}, {"room", "old"}, {"private", true}});
  cy.drop();
  hub.pass(limits::private_room_time);
  hub.join("Di").ask({{"type", "play"}, {"room", "old"}});
  CHECK(back.ask({{"type", "lobby"}})["waiting"].size() == 1);
}

TEST_CASE("a public game stops giving its room away once a private one has that name") {
  TestHub hub;
  hub.pair({{"room", "club"}});
  Client& cy = hub.join("Cy");
  hub.join("Di").ask(to_player("challenge", "Cy", {{"room", "club"}, {"private", true}}));
  CHECK(cy.ask(to_player("accept", "Di"))["room"] == "club");
  CHECK(!hub.join("Eve").ask({{"type", "watch"}, {"game", 1}}).contains("room"));
}

TEST_CASE("a challenge is accepted by the one it is for, and the challenger is O") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  Client& cy = hub.join("Cy");
  CHECK(ada.ask(to_player("challenge", "Nobody"))["code"] == "not_found");
  CHECK(ada.ask(to_player("challenge", "Ada"))["code"] == "bad_request");
  CHECK(ada.ask(to_player("challenge", "Bo", {{"rows", 99}}))["code"] == "bad_request");
  CHECK(ada.ask(to_player("challenge", "bo", {{"rows", 7}}))["type"] == "waiting");
  Json heard = bo.next("challenged");
  CHECK(heard["from"] == "Ada");
  CHECK(heard["terms"]["rows"] == 7);
  CHECK(ada.ask({{"type", "play"}})["code"] == "busy");
  CHECK(cy.ask(to_player("accept", "Ada"))["code"] == "not_found");
  cy.ask(to_player("challenge", "Bo"));
  bo.ask(to_player("challenge", "Ada"));

  CHECK(bo.ask(to_player("accept", "Ada", {{"rows", 3}}))["code"] == "terms_differ");
  bo.ask(to_player("accept", "Ada", {{"id", 1}}));
  CHECK(bo.state["id"] == 1);
  CHECK(bo.state["rows"] == 7);
  CHECK(ada.state["you"] == "O");
  CHECK(cy.next("declined") == Json{{"type", "declined"}, {"player", "Bo"}, {"lapse", "busy"}});
  CHECK(cy.ask(to_player("challenge", "Bo"))["code"] == "busy");
}

TEST_CASE("a challenge may be private, and its game says so") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  CHECK(ada.ask(to_player("challenge", "Bo", {{"private", true}}))["code"] == "bad_request");
  ada.ask(to_player("challenge", "Bo", {{"private", true}, {"room", "ours"}}));
  CHECK(bo.next("challenged")["private"] == true);
  CHECK(bo.ask(to_player("accept", "Ada"))["private"] == true);
  CHECK(hub.join("Cy").ask({{"type", "list"}})["games"].empty());
}

TEST_CASE("whoever is still away when a series goes on is said to be") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"games", 2}});
  bo.drop();
  ada.ask({{"type", "resign"}, {"game", 1}});
  CHECK(ada.next("presence")["game"] == 2);
}

TEST_CASE("a challenge ends when it is withdrawn, when either leaves, and when it goes unanswered") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  ada.ask(to_player("challenge", "Bo"));
  ada.ask({{"type", "leave"}});
  CHECK(bo.next("challenge_withdrawn")["from"] == "Ada");
  CHECK(bo.ask(to_player("accept", "Ada"))["code"] == "not_found");
  ada.ask(to_player("challenge", "Bo"));
  hub.pass(limits::challenge_time);
  CHECK(ada.next("declined")["lapse"] == "unanswered");

  ada.ask(to_player("challenge", "Bo"));
  Client& elsewhere = hub.join("Bo", {{"token", bo.token}});
  CHECK(elsewhere.next("challenged")["from"] == "Ada");
  elsewhere.drop();
  CHECK(ada.next("declined")["lapse"] == "left");
  CHECK(ada.ask({{"type", "play"}})["type"] == "waiting");
}

TEST_CASE("declining silences a pest, through a reload, until time passes or the pest is challenged") {
  TestHub hub;
  Client& pest = hub.join("Pest");
  Client& bo = hub.join("Bo");
  CHECK(bo.ask(to_player("decline", "Pest"))["code"] == "not_found");
  pest.ask(to_player("challenge", "Bo"));
  CHECK(bo.ask(to_player("decline", "Pest"))["type"] == "done");
  CHECK(pest.next() == Json{{"type", "declined"}, {"player", "Bo"}});
  bo.drop();
  Client& back = hub.join("Bo", {{"token", bo.token}});
  CHECK(pest.ask(to_player("challenge", "Bo"))["code"] == "forbidden");
  CHECK(back.next("challenged").is_null());

  if (GENERATE(true, false)) {
    hub.pass(limits::silence_time);
  } else {
    back.ask(to_player("challenge", "Pest"));
    back.ask({{"type", "leave"}});
  }
  // Withdrawing each before it can be declined does not help.
  for (int count = 0; count < limits::unanswered_challenges; ++count) {
    CHECK(pest.ask(to_player("challenge", "Bo"))["type"] == "waiting");
    pest.ask({{"type", "leave"}});
  }
  CHECK(pest.ask(to_player("challenge", "Bo"))["code"] == "forbidden");
}

TEST_CASE("the last opponent who is offered another game is not told that the challenger has left") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  const bool has_asked = GENERATE(false, true);
  win_top_row(ada, bo);
  if (has_asked) bo.ask({{"type", "rematch"}});
  bo.inbox.clear();
  ada.ask(to_player("challenge", "Bo", {{"rows", 15}}));
  CHECK(bo.next()["type"] == "challenged");
  CHECK(bo.next() == (has_asked ? Json{{"type", "opponent_left"}} : Json()));
  CHECK(bo.ask(to_player("accept", "Ada"))["rows"] == 15);
}

TEST_CASE("declining the last opponent's choice rules out only that game, until they have asked five times") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);
  for (int rows = 4; rows < 9; ++rows) {
    REQUIRE(ada.ask(to_player("challenge", "Bo", {{"rows", rows}}))["type"] == "waiting");
    bo.ask(to_player("decline", "Ada"));
    CHECK(ada.ask(to_player("challenge", "Bo", {{"rows", rows}}))["cause"] == "recently_declined");
  }
  CHECK(ada.ask(to_player("challenge", "Bo"))["cause"] == "recently_declined");
}

TEST_CASE("a rematch can be declined, and a challenger can offer to be X") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);
  CHECK(bo.ask(to_player("decline", "Ada"))["cause"] == "nothing_offered");
  ada.ask({{"type", "rematch"}});
  CHECK(hub.join("Cy").ask(to_player("decline", "Ada"))["cause"] == "nothing_offered");
  CHECK(bo.ask(to_player("decline", "Ada"))["type"] == "done");
  CHECK(ada.next() == Json{{"type", "declined"}, {"player", "Bo"}});
  CHECK(bo.ask({{"type", "rematch"}})["type"] == "waiting");

  CHECK(ada.ask(to_player("challenge", "Bo", {{"mark", "."}}))["field"] == "mark");
  ada.ask(to_player("challenge", "Bo", {{"mark", "X"}}));
  CHECK(bo.ask(to_player("accept", "Ada"))["you"] == "O");
}

TEST_CASE("a pest that comes back without its token is still silenced, and its classmates are not") {
  TestHub hub;
  Client& bo = hub.join("Bo");
  Client& classmate = hub.join("Cy");
  Client& pest = hub.join("Pest");
  pest.ask(to_player("challenge", "Bo"));
  bo.ask(to_player("decline", "Pest"));
  pest.drop();
  CHECK(hub.join("Pest").ask(to_player("challenge", "Bo"))["code"] == "forbidden");

  bo.inbox.clear();
  for (int number = 0; number < 200; ++number) {
    Client& disguised = hub.join("Pest " + std::to_string(number));
    disguised.ask(to_player("challenge", "Bo"));
    disguised.drop();
  }
  CHECK(std::ranges::count(bo.inbox, "challenged", [](const Json& each) { return each["type"].get<std::string>(); }) ==
        limits::unanswered_challenges);
  CHECK(classmate.ask(to_player("challenge", "Bo"))["type"] == "waiting");
  CHECK(hub.join("Di", Json::object(), "192.0.2.2").ask(to_player("challenge", "Bo"))["type"] == "waiting");
}

TEST_CASE("a rematch that names its game outlasts a restart, and stays private") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"room", "ours"}, {"private", true}, {"cols", 4}});
  win_top_row(ada, bo);
  const Json adas{{"token", ada.token}};
  const Json bos{{"token", bo.token}};
  hub.restart();
  const Json rematch{{"type", "rematch"}, {"game", 1}};
  CHECK(hub.join("Cy").ask(rematch)["code"] == "not_found");
  Client& ada_again = hub.join("Ada", adas);
  CHECK(ada_again.ask(rematch)["code"] == "not_found");
  Client& bo_again = hub.join("Bo", bos);
  CHECK(ada_again.ask(rematch)["type"] == "waiting");
  CHECK(bo_again.next("challenged")["rematch"] == 1);
  Json state = bo_again.ask(rematch);
  CHECK(state["you"] == "O");
  CHECK(state["cols"] == 4);
  CHECK(state["room"] == "ours");
  CHECK(hub.join("Di").ask({{"type", "list"}})["games"].empty());
}

TEST_CASE("a private rematch keeps its room's name when others have taken the room, and leaves them be") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"room", "ours"}, {"private", true}});
  win_top_row(ada, bo);
  Client& cy = hub.join("Cy");
  cy.ask({{"type", "play"}, {"room", "ours"}});
  ada.ask({{"type", "rematch"}});
  CHECK(bo.ask({{"type", "rematch"}})["room"] == "ours");
  win_top_row(bo, ada);
  Client& di = hub.join("Di");
  CHECK(di.ask({{"type", "replay"}, {"game", 2}})["code"] == "not_found");
  CHECK(di.ask({{"type", "replay"}, {"game", 2}, {"room", "ours"}})["type"] == "record");
  CHECK(di.ask({{"type", "play"}, {"room", "ours"}})["players"]["O"] == "Cy");
}

TEST_CASE("a score counts the games that the asker may see") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);
  for (Client* each : {&ada, &bo}) each->ask({{"type", "play"}, {"room", "ours"}, {"private", true}});
  for (Client* each : {&ada, &bo}) each->ask({{"type", "offer"}, {"what", "draw"}});
  ada.ask({{"type", "play"}, {"bot", "easy"}});
  ada.ask({{"type", "resign"}});
  ada.ask({{"type", "play"}, {"bot", "easy"}});

  const auto score = [](Client& asker, const char* player, const Json& opponent) {
    Json answer = asker.ask(to_player("score", player, {{"opponent", opponent}}));
    return Json{answer["wins"], answer["ties"], answer["losses"]};
  };
  Client& cy = hub.join("Cy");
  CHECK(score(ada, "Ada", nullptr) == Json{1, 1, 1});
  CHECK(score(ada, "Bo", "Ada") == Json{0, 1, 1});
  CHECK(score(cy, "Ada", "Bo") == Json{1, 0, 0});
  CHECK(score(cy, "easy bot", "Ada") == Json{1, 0, 0});
  CHECK(score(cy, "Ada", "Nobody") == Json{0, 0, 0});
}

}  // namespace ttt::test
