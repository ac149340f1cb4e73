// From one casual game to the next: against the computer, and on another board.
#include "tests/client/adas_client.hpp"

namespace ttt::test {

TEST_CASE("someone who waits can play the computer, change its level, and wait again") {
  AdasClient ada(Typist::person, {.terms = {.rows = 4}, .room = "den"});
  ada.is_welcomed();
  ada.hears(message::Lobby{});
  CHECK_HAS(ada.hears(message::Waiting{}).back(), "Type computer");
  CHECK_HAS(ada.types("computer 11").front(), "from 1 to 10");
  CHECK(ada.types("computer") == Words{"> leave", "> play"});
  CHECK(ada.sent == Json{{"type", "play"}, {"rows", 4}, {"bot", "level3"}});

  message::State state = position(0);
  state.built_in.emplace().cross = Level::level3;
  ada.hears(state);
  CHECK(ada.types("level 7").front() == "That is for once the game is over.");
  message::State over = ada_has_won();
  over.built_in = state.built_in;
  ada.hears(over);
  SECTION("another level") {
    CHECK(ada.types(GENERATE("level 7", "Level7", "computer 7", "computer level 7")) == Words{"> play"});
    CHECK(ada.sent == Json{{"type", "play"}, {"rows", 4}, {"bot", "level7"}});
  }
  SECTION("another board") {
    ada.types("board 5x5");
    CHECK(ada.sent == Json{{"type", "play"}, {"rows", 5}, {"cols", 5}, {"bot", "level3"}});
  }
  SECTION("a person") {
    ada.types("play");
    ada.hears(message::Lobby{});
    CHECK(ada.sent == Json{{"type", "play"}, {"rows", 4}, {"room", "den"}});
  }
}

TEST_CASE("after a game from a chosen position, another level starts from the empty board") {
  AdasClient ada(Typist::person);
  start_game(ada);
  message::State over = ada_has_won();
  over.built_in.emplace().cross = Level::level3;
  over.openings = 4;
  over.chosen_opening = true;
  ada.hears(over);
  ada.types("harder");
  CHECK(ada.sent["bot"] == "level4");
  CHECK(!ada.sent.contains("openings"));
}

TEST_CASE("a rematch is accepted or declined like any offer, and another board swaps the marks") {
  AdasClient ada(Typist::person);
  start_game(ada);
  ada.hears(ada_has_won());
  ada.hears(message::RematchOffered{});
  CHECK_HAS(ada.offers(), "decline");
  CHECK(ada.types("decline") == Words{"> decline", "You have declined the rematch."});
  ada.hears(message::Done{});
  CHECK(!has(ada.offers(), "decline"));
  SECTION("asked again") {
    ada.hears(message::RematchOffered{});
    CHECK(ada.types("accept") == Words{"> rematch"});
  }
  SECTION("another board") {
    ada.types("board gomoku");
    CHECK(ada.sent["mark"] == "X");
  }
}

TEST_CASE("after a friend's game, the computer plays on that board, and as privately") {
  AdasClient ada(Typist::person, {.first_request = request::Play{}}, "secret");
  start_game(ada);
  message::State over = ada_has_won();
  over.rules = {9, 9, 5};
  over.is_private = true;
  ada.hears(over);
  CHECK(ada.types("computer hard") == Words{"> play"});
  CHECK(ada.sent["rows"] == 9);
  CHECK(ada.sent["bot"] == "hard");
  CHECK(ada.sent["room"] == "secret");
  CHECK(ada.sent["private"] == true);
}

TEST_CASE("a friend who declines one game can be offered another, or a rematch") {
  AdasClient ada(Typist::person);
  win_game(ada);
  CHECK(ada.types("board gomoku") == Words{"> challenge"});
  ada.hears(message::Waiting{});
  CHECK(ada.hears(message::Declined{"Bo"}) == Words{"Bo declines your challenge.", after_game});
  ada.types("board gomoku");
  CHECK(ada.hears(refusal(ErrorCause::recently_declined)) == Words{"No.", after_game});
  CHECK(ada.types("board four") == Words{"> challenge"});
  ada.hears(message::Waiting{});
  CHECK(ada.types("cancel").back() == after_game);
  CHECK(ada.types("rematch") == Words{"> rematch"});
  ada.hears(message::Waiting{});

  SECTION("the rematch went as a challenge, which must be withdrawn first") {
    CHECK(ada.types("board blitz") == Words{"> challenge"});
    CHECK(ada.hears(refusal(ErrorCause::already_waiting)) == Words{"> leave", "> challenge"});
    CHECK(ada.hears(refusal(ErrorCause::already_waiting)).back() == after_game);
  }
  SECTION("the friend has gone by now") {
    ada.types("board blitz");
    CHECK(ada.hears(message::Refused{Error(ErrorCause::no_such_player, "No.", {.player = "Bo"})}).back() ==
          nobody_next);
    CHECK(ada.types("board blitz") == Words{"> play"});
  }
}

TEST_CASE("a friend who answers a rematch with another game is not said to have left") {
  AdasClient ada(Typist::person);
  win_game(ada);
  ada.types("rematch");
  ada.hears(message::Waiting{});
  CHECK(ada.hears(message::Challenged{"Bo", {.rows = 4, .cols = 4}}).back() == "Type accept to play Bo, or decline.");
  CHECK(ada.hears(message::OpponentLeft{}).empty());
  CHECK(ada.types("decline") == Words{"You declined 4x4, 4 in a row.", "> decline", after_game});
}

TEST_CASE("a board that cannot be played is refused in plain words") {
  AdasClient ada(Typist::person);
  win_game(ada);
  CHECK(ada.types("board 3x3 4") == Words{"The number of marks in a row must be 3 on that board."});
  CHECK(ada.types("board 3x40") == Words{"The number of columns must be from 3 to 32."});
  ada.types("challenge ada");
  CHECK(ada.hears(message::Refused{field_error(ErrorCause::wrong_value, "player", "is you")}).front() ==
        "That is you. Challenge someone else.");
}

}  // namespace ttt::test
