#include "tests/support/test_hub.hpp"

namespace ttt::test {

TEST_CASE("a spectator sees each state once, holds no seat and learns no token") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"room", "lab"}, {"games", 2}});
  Client& fan = hub.join("Ada", {{"guest", true}});
  CHECK(fan.ask({{"type", "watch"}, {"game", 1}})["you"].is_null());
  CHECK(fan.ask({{"type", "watch"}, {"room", "LAB"}})["game"] == 1);
  CHECK(fan.ask({{"type", "move"}, {"row", 0}, {"col", 0}})["code"] == "forbidden");
  win_top_row(ada, bo);
  CHECK(fan.inbox.size() == 6);
  CHECK(fan.state["game"] == 2);
  CHECK(!has(Json(fan.inbox).dump(), ada.token));
  CHECK(fan.ask({{"type", "leave"}, {"room", "lab"}})["type"] == "left");
  bo.move(0, 0);
  CHECK(fan.inbox.empty());
  CHECK(fan.ask({{"type", "watch"}, {"game", 1}})["result"] == "O");
  CHECK(fan.ask({{"type", "replay"}, {"game", 1}})["moves"] == R"([[0,0],[1,0],[0,1],[1,1],[0,2]])"_json);
  CHECK(fan.ask({{"type", "watch"}, {"game", 9}})["code"] == "not_found");
  CHECK(fan.ask({{"type", "watch"}})["code"] == "bad_request");
}

TEST_CASE("a room can be watched before its first game") {
  TestHub hub;
  Client& fan = hub.join("Fan");
  CHECK(fan.ask({{"type", "watch"}, {"room", "lab"}})["type"] == "waiting");
  hub.pair({{"room", "lab"}});
  CHECK(fan.next()["ply"] == 0);
}

TEST_CASE("a private game is seen only by its players and through its room's name") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"room", "secret"}, {"private", true}});
  if (GENERATE(false, true)) win_top_row(ada, bo);
  Client& cy = hub.join("Cy");
  CHECK(cy.ask({{"type", "list"}})["games"].empty());
  CHECK(cy.ask({{"type", "list"}, {"player", "Ada"}})["games"].empty());
  for (const char* type : {"watch", "replay"}) {
    CHECK(cy.ask({{"type", type}, {"game", 1}})["code"] == "not_found");
    CHECK(cy.ask({{"type", type}, {"game", 1}, {"room", "guess"}})["code"] == "not_found");
    CHECK(cy.ask({{"type", type}, {"game", 1}, {"room", "Secret"}})["game"] == 1);
    CHECK(cy.ask({{"type", type}, {"room", "secret"}})["game"] == 1);
    CHECK(ada.ask({{"type", type}, {"game", 1}})["game"] == 1);
  }
}

TEST_CASE("a public game does not give away a room that has private games") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"room", "secret"}, {"private", true}});
  win_top_row(ada, bo);
  for (Client* side : {&ada, &bo}) side->ask({{"type", "play"}, {"room", "Secret"}});
  CHECK(ada.state["room"] == "Secret");
  if (GENERATE(false, true)) hub.restart();
  Client& owner = hub.join("Ada", {{"token", ada.token}});

  Client& cy = hub.join("Cy");
  const auto check_nothing_shows_the_room = [&] {
    for (const Json& request : {Json{{"type", "list"}}, Json{{"type", "list"}, {"player", "Ada"}},
                                Json{{"type", "replay"}, {"game", 2}}, Json{{"type", "watch"}, {"game", 2}}}) {
      const std::string answer = cy.ask(request).dump();
      CHECK_HAS(answer, R"("game":2)");
      CHECK(!has(answer, "ecret"));
    }
  };
  check_nothing_shows_the_room();
  owner.ask({{"type", "resign"}});
  CHECK(cy.state["reason"] == "resign");
  CHECK(!cy.state.contains("room"));
  check_nothing_shows_the_room();

  Json games = cy.ask({{"type", "list"}, {"room", "secret"}})["games"];
  CHECK(games.size() == 2);
  CHECK(games[0]["room"] == "Secret");
}

TEST_CASE("a built-in player is one player, and is marked where a person of its name is not") {
  TestHub hub;
  for (const char* name : {"Ada", "Bo", "Cy"}) {
    CHECK(hub.join(name).ask({{"type", "play"}, {"bot", "easy"}})["built_in"] == Json{{"X", "easy"}});
  }
  Client& impostor = hub.join("easy bot");
  Client& di = hub.join("Di");
  for (Client* side : {&di, &impostor}) side->ask({{"type", "play"}});
  CHECK(di.state["players"]["X"] == "easy bot");
  CHECK(!di.state.contains("built_in"));

  Json games = di.ask({{"type", "list"}, {"player", "easy bot"}})["games"];
  CHECK(games.size() == 3);
  for (Json& game : games) CHECK(game["built_in"]["X"] == "easy");
  CHECK(impostor.ask({{"type", "list"}, {"player", "easy bot"}})["games"].size() == 1);
}

TEST_CASE("a player's games are paged newest first") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"games", 8}});
  for (int game = 1; game < 8; ++game) ada.ask({{"type", "resign"}, {"game", game}});
  std::vector<int> seen;
  Json before;
  do {
    Json page = ada.ask({{"type", "list"}, {"player", "BO"}, {"limit", 3}, {"before", before}});
    for (const Json& game : page["games"]) seen.push_back(game["game"]);
    before = page["next"];
  } while (!before.is_null());
  CHECK(seen == std::vector{8, 7, 6, 5, 4, 3, 2, 1});
  CHECK(ada.ask({{"type", "list"}, {"finished", false}})["games"].size() == 1);
  CHECK(ada.ask({{"type", "list"}, {"player", "Nobody"}})["games"].empty());
}

}  // namespace ttt::test
