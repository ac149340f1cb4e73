// The review of the game that has just ended.
#include "tests/client/adas_client.hpp"

namespace ttt::test {
namespace {

/// O wins down the left side, after X's first move has lost.
message::Record record_of_game(GameId game) {
  message::Record record;
  record.game = game;
  record.players = {"Ada", "Bo"};
  record.moves = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}};
  record.result = win_for(NOUGHT);
  return record;
}

const message::Analysis one_mistake{.game = 7, .mistakes = {{.ply = 1, .better = {1, 1}}}};
const std::string finding_on_move_two = "The game was thrown away at move 2 (X 0 1). Better was 1 1.";

void open_review(AdasClient& ada) {
  win_game(ada);
  REQUIRE(ada.types("review") == Words{"> replay"});
  REQUIRE(ada.hears(record_of_game(7)) == Words{"[review] Move 0 of 5. Looking for mistakes...", "> analyse"});
  REQUIRE(ada.hears(message::Waiting{}).empty());
}

}  // namespace

TEST_CASE("a review can be stepped through before its findings come, and they are asked for once") {
  AdasClient ada(Typist::person);
  open_review(ada);
  CHECK(ada.types("") == Words{"[review] Move 1 of 5. Looking for mistakes..."});
  CHECK(ada.hears(one_mistake) == Words{"[review] Move 1 of 5. Verdict: " + finding_on_move_two});
  CHECK(ada.types("next") == Words{"[review] Move 2 of 5. " + finding_on_move_two});
  CHECK_HAS(ada.types("99").front(), "Move 5 of 5.");
  CHECK_HAS(ada.types("next").front(), "Move 5 of 5.");
  CHECK_HAS(ada.types("mistake").front(), "Move 2 of 5.");
  CHECK_HAS(ada.types("back").front(), "Move 1 of 5.");
  CHECK(ada.types("done") == Words{"[close review]", after_game});
  ada.types("review");
  CHECK(ada.hears(record_of_game(7)) == Words{"[review] Move 0 of 5. Verdict: " + finding_on_move_two});
}

TEST_CASE("a command or a new game closes a review") {
  AdasClient ada(Typist::person);
  open_review(ada);
  SECTION("a command") { CHECK(ada.types("rematch") == Words{"[close review]", "> rematch"}); }
  SECTION("a game, whose own analysis waits for the last one") {
    message::State next = ada_has_won();
    next.game = 8;
    CHECK(ada.hears(next).front() == "[close review]");
    ada.types("review");
    CHECK(ada.hears(record_of_game(8)).size() == 1);
    CHECK(ada.hears(one_mistake) == Words{"[review] Move 0 of 5. Looking for mistakes...", "> analyse"});
    CHECK(ada.sent["game"] == 8);
  }
}

TEST_CASE("a review that cannot be had leaves the player at the prompt") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  CHECK(ada.types("review") == Words{"There is no game with a move to review."});
  ada.hears(position(0));
  CHECK(ada.types("review").front() == "That is for once the game is over.");
  ada.hears(ada_has_won());
  ada.types("review");
  SECTION("it is refused") {
    CHECK(ada.hears(refusal(ErrorCause::no_such_game)) == Words{"The server cannot review that game."});
  }
  SECTION("the next game has begun first") {
    ada.hears(position(0));
    CHECK(ada.hears(record_of_game(7)).empty());
  }
  CHECK(ada.machine.wants() == Wants::message_or_line);
}

}  // namespace ttt::test
