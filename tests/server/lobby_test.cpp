#include "tests/support/test_hub.hpp"

namespace ttt::test {

TEST_CASE("only ping comes before hello, and every answer echoes its request's id") {
  TestHub hub;
  Client& client = hub.connect();
  CHECK(client.ask({{"type", "ping"}, {"id", 7}}) == Json{{"type", "pong"}, {"id", 7}});
  CHECK(client.ask({{"type", "play"}})["code"] == "hello_first");
  CHECK(client.ask({{"type", "dance"}, {"id", "a\"b"}})["id"] == "a\"b");
  CHECK(client.ask({{"type", "hello"}, {"name", "Cy"}, {"protocol", 2}})["code"] == "bad_protocol");
  CHECK(client.ask({{"type", "hello"}, {"name", " "}})["code"] == "bad_name");
  CHECK(client.ask({{"type", "hello"}, {"name", " Cy "}})["name"] == "Cy");
  CHECK(client.ask({{"type", "hello"}, {"name", "Di"}})["code"] == "bad_request");

  auto [ada, bo] = hub.pair();
  CHECK(ada.ask({{"type", "move"}, {"row", 0}, {"col", 0}, {"id", "m"}})["id"] == "m");
  CHECK(!bo.next().contains("id"));
}

TEST_CASE("a quick match pairs equal terms, and who waited is O") {
  TestHub hub;
  Client& big = hub.join("Big");
  CHECK(big.ask({{"type", "play"}, {"rows", 9}, {"cols", 9}})["type"] == "waiting");
  CHECK(big.ask({{"type", "play"}})["code"] == "busy");
  auto [ada, bo] = hub.pair();
  CHECK(ada.state["you"] == "O");
  CHECK(bo.state["players"] == Json{{"O", "Ada"}, {"X", "Bo"}});
  CHECK(ada.ask({{"type", "play"}})["code"] == "busy");
  CHECK(hub.join("Cy").ask({{"type", "play"}, {"rows", 9}, {"cols", 9}, {"k", 5}})["players"]["O"] == "Big");
}

TEST_CASE("terms out of range are named") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  for (const auto& [field, value] :
       std::vector<std::pair<std::string, Json>>{{"rows", 2},
                                                 {"cols", 33},
                                                 {"k", 4},
                                                 {"games", 0},
                                                 {"games", 10'001},
                                                 {"room", ""},
                                                 {"private", true},
                                                 {"clock", Json::object()},
                                                 {"clock", {{"move_ms", 0}}},
                                                 {"clock", {{"move_ms", 5}, {"initial_ms", 5}}}}) {
    Json answer = ada.ask({{"type", "play"}, {field, value}});
    CHECK(answer["code"] == "bad_request");
    CHECK_HAS(answer["message"], '"' + field);
  }
}

TEST_CASE("leaving or dropping ends a wait") {
  TestHub hub;
  Client& first = hub.join("First");
  first.ask({{"type", "play"}});
  CHECK(first.ask({{"type", "leave"}})["type"] == "left");
  Client& second = hub.join("Second");
  CHECK(second.ask({{"type", "play"}})["type"] == "waiting");
  second.drop();
  CHECK(first.ask({{"type", "play"}})["type"] == "waiting");
}

TEST_CASE("a room's first comer sets its terms") {
  TestHub hub;
  hub.join("Ada").ask({{"type", "play"}, {"room", "Lab"}, {"rows", 7}, {"cols", 7}, {"k", 4}});
  Client& bo = hub.join("Bo");
  Json differs = bo.ask({{"type", "play"}, {"room", "lab"}, {"k", 5}});
  CHECK(differs["code"] == "terms_differ");
  CHECK_HAS(differs["message"], "7x7, 4 in a row");
  CHECK(bo.ask({{"type", "play"}, {"room", "LAB"}, {"k", 4}})["rows"] == 7);
  Client& cy = hub.join("Cy");
  CHECK(cy.ask({{"type", "play"}, {"room", "lab"}})["code"] == "room_full");
  bo.ask({{"type", "resign"}});
  CHECK(cy.ask({{"type", "play"}, {"room", "lab"}})["type"] == "waiting");
}

TEST_CASE("a move's faults are found in the documented order") {
  TestHub hub;
  CHECK(hub.join("Cy").ask({{"type", "move"}, {"row", 9}, {"col", 9}, {"game", 5}})["code"] == "not_playing");
  auto [ada, bo] = hub.pair();
  CHECK(bo.ask({{"type", "move"}, {"row", 9}, {"col", 9}, {"game", 5}})["code"] == "stale");
  CHECK(bo.ask({{"type", "move"}, {"row", 9}, {"col", 9}, {"ply", 1}})["code"] == "stale");
  CHECK(bo.move(9, 9)["code"] == "not_your_turn");
  CHECK(ada.move(3, 0)["code"] == "out_of_range");
  CHECK(bo.next().is_null());
  ada.move(0, 0);
  CHECK(bo.move(0, 0) == R"({"type":"error","code":"occupied","cause":"occupied",
      "message":"Player already there!","your_turn":true,
                             "game":1,"ply":1,"you":"X","board":["O..","...","..."]})"_json);
}

TEST_CASE("a series swaps marks, keeps the score and needs each move to name its game") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"games", 2}});
  CHECK(ada.ask({{"type", "move"}, {"row", 0}, {"col", 0}})["code"] == "bad_request");
  win_top_row(ada, bo);
  Json ending = bo.next();
  CHECK(ending["more"] == true);
  CHECK(ending["line"] == R"([[0,0],[0,1],[0,2]])"_json);
  CHECK(bo.next()["series"] == R"({"number":2,"of":2,"score":{"O":0,"X":1}})"_json);
  CHECK(bo.ask({{"type", "resign"}, {"game", 1}})["code"] == "stale");
  ending = bo.ask({{"type", "resign"}, {"game", 2}});
  CHECK(ending["reason"] == "resign");
  CHECK(ending["more"] == false);
  CHECK(ending["series"]["score"] == Json{{"O", 0}, {"X", 2}});
}

TEST_CASE("leaving aborts a game of under two moves, loses a longer one, and ends the series") {
  const int moves = GENERATE(1, 2);
  TestHub hub;
  auto [ada, bo] = hub.pair({{"games", 5}});
  ada.move(0, 0);
  if (moves == 2) bo.move(1, 1);
  CHECK(ada.ask({{"type", "leave"}})["type"] == "left");
  CHECK(bo.state["result"] == (moves == 2 ? "X" : "aborted"));
  CHECK(bo.state["reason"] == "abandoned");
  CHECK(bo.state["more"] == false);
  CHECK(bo.ask({{"type", "rematch"}})["code"] == "not_found");
}

TEST_CASE("a rematch keeps the terms and swaps marks, until one side goes") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"rows", 4}});
  CHECK(ada.ask({{"type", "rematch"}})["code"] == "busy");
  bo.ask({{"type", "resign"}});
  CHECK(ada.ask({{"type", "rematch"}})["type"] == "waiting");
  CHECK(bo.next() == Json{{"type", "rematch_offered"}});
  CHECK(bo.ask({{"type", "rematch"}})["you"] == "O");
  CHECK(ada.next()["rows"] == 4);
  bo.ask({{"type", "resign"}});
  ada.ask({{"type", "rematch"}});
  bo.drop();
  CHECK(ada.next() == Json{{"type", "opponent_left"}});
  CHECK(ada.ask({{"type", "rematch"}})["code"] == "not_found");
}

}  // namespace ttt::test
