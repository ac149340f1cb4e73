// The terminal client's state machine, with no socket, terminal or clock.
#include "client/session/server_error.hpp"
#include "tests/client/adas_client.hpp"

namespace ttt::test {

TEST_CASE("a typed move becomes a request, and a script's next line waits for its next turn") {
  AdasClient ada(Typist::script);
  CHECK(ada.is_welcomed() == Words{"> play", "Connected as Ada."});
  CHECK(ada.hears(message::Waiting{}) == Words{"Waiting for an opponent..."});
  CHECK(ada.machine.wants() == Wants::message);
  CHECK(ada.hears(position(0)) == Words{"[board]", "[prompt]"});
  CHECK(ada.machine.wants() == Wants::message_or_line);
  CHECK(ada.types("1 2") == Words{"> move"});
  CHECK(ada.sent == R"({"type":"move","game":7,"row":1,"col":2,"ply":0})"_json);
  CHECK(ada.machine.wants() == Wants::message);
  CHECK(ada.hears(refusal(ErrorCause::occupied)) == Words{"No.", "[prompt]"});
  ada.types("0 0");
  CHECK(ada.hears(position(1)) == Words{"[board]"});
  CHECK(ada.machine.wants() == Wants::message);
  CHECK(ada.hears(refusal(ErrorCause::wrong_ply)).empty());
  CHECK_THROWS(ada.machine.on_end_of_input());
}

TEST_CASE("the bell rings for a person's turn until it is turned off") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  CHECK(ada.hears(position(0)) == Words{"[bell]", "[board]", "[prompt]"});
  CHECK(ada.types("bell") == Words{"The bell is off.", "[prompt]"});
  CHECK(ada.hears(position(2)) == Words{"[board]", "[prompt]"});
}

TEST_CASE("a script gets a rematch only if that is its very next line") {
  AdasClient ada(Typist::script);
  win_game(ada);
  REQUIRE(ada.machine.wants() == Wants::line_at_once);
  SECTION("it is") {
    CHECK(ada.types("rematch") == Words{"> rematch"});
    CHECK(ada.machine.wants() == Wants::message);
    CHECK(ada.hears(message::OpponentLeft{}) == Words{"Bo has left, or wants another game."});
  }
  SECTION("it is not") { CHECK(ada.types("1 1").empty()); }
  CHECK(ada.machine.wants() == Wants::nothing);
}

TEST_CASE("a script waits for a built-in player's reply to an offer, but not for a person's") {
  const bool built_in = GENERATE(false, true);
  AdasClient ada(Typist::script);
  message::State state = position(0);
  if (built_in) state.built_in.emplace().cross = Level::easy;
  ada.is_welcomed();
  ada.hears(state);
  CHECK(ada.types("draw") == Words{"> offer"});
  ada.hears(message::Done{});
  CHECK(ada.machine.wants() == (built_in ? Wants::message : Wants::message_or_line));
  CHECK(ada.hears(message::Declined{"Bo", Offering::draw}) == Words{"Bo declines the draw.", "[prompt]"});
}

TEST_CASE("accept answers the oldest offer, and one's own move ends them all") {
  AdasClient ada(Typist::person);
  start_game(ada);
  ada.hears(message::Offered{Offering::draw});
  ada.hears(message::Offered{Offering::takeback});
  CHECK(ada.types("accept") == Words{"> offer"});
  CHECK(ada.sent["what"] == "draw");
  CHECK(ada.hears(refusal(ErrorCause::recently_declined)) == Words{"No.", "[prompt]"});
  ada.hears(position(1));
  CHECK(ada.types("accept") == Words{"Nothing is on offer."});
}

TEST_CASE("an offer whose refusal arrives after the opponent's move does not end the program") {
  AdasClient ada(Typist::person);
  start_game(ada);
  ada.hears(position(1));
  ada.types("draw");
  ada.hears(position(2));
  CHECK(ada.hears(refusal(ErrorCause::not_in_tournaments)) == Words{"No.", "[prompt]"});
}

TEST_CASE("a person who waits is shown who else does, and keeps their place if a challenge is refused") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  ada.hears(message::Waiting{});
  CHECK(ada.at(0) == Words{"> lobby"});
  CHECK(ada.at(1999).empty());
  CHECK(ada.at(2000) == Words{"> lobby"});
  const message::Lobby lobby{.waiting = {{.name = "Ada"}, {.name = "Bo"}}};
  CHECK(ada.hears(lobby) == Words{"[1] Bo is waiting to play 3x3, 3 in a row.", "Type a number to join that game."});
  CHECK(ada.hears(lobby).empty());

  CHECK(ada.types("1") == Words{"> join"});
  CHECK(ada.hears(refusal(ErrorCause::no_such_player)) == Words{"No."});
  CHECK(ada.types("challenge cy") == Words{"> leave", "> challenge"});
  CHECK(ada.hears(refusal(ErrorCause::no_such_player)) == Words{"No.", "> play"});
  CHECK(ada.types("cancel") == Words{"> leave", "You have stopped waiting.", nobody_next});
  CHECK(ada.at(9000).empty());
}

TEST_CASE("a new board goes to the last opponent, or to the queue once they have gone") {
  AdasClient ada(Typist::person);
  start_game(ada);
  CHECK(ada.types("board four") == Words{"That is for once the game is over.", "[prompt]"});
  CHECK(ada.hears(ada_has_won()) == Words{"[board]", "> score", after_game});
  CHECK(ada.types("board four") == Words{"> challenge"});
  CHECK(ada.sent["player"] == "Bo");
  CHECK(ada.hears(message::Waiting{}) == Words{"Waiting for Bo to accept...", "Type cancel to stop waiting."});
  CHECK(ada.hears(message::Declined{.player = "Bo", .lapse = Lapse::left}) == Words{"Bo has left.", nobody_next});
  CHECK(ada.types("board 9x9") == Words{"> play"});
  CHECK(ada.sent["rows"] == 9);
}

TEST_CASE("a private player's challenge does not give away their room") {
  AdasClient ada(Typist::person, {.casual_game = {.room = "den", .is_private = true}}, "secret");
  ada.is_welcomed();
  ada.types("challenge bo");
  CHECK(ada.sent["room"] == "secret");
  CHECK(ada.sent["private"] == true);
}

TEST_CASE("a room with a clock that was not asked for is joined only once a person agrees") {
  const message::Lobby room{.waiting = {{.name = "Bo", .terms = {.clock = ClockFields{.move_ms = 5000}}}}};
  const Typist typist = GENERATE(Typist::person, Typist::script);
  AdasClient ada(typist, {.room = "den"});
  CHECK(ada.is_welcomed().front() == "> lobby");
  const Words shown = ada.hears(room);
  CHECK_HAS(shown.front(), "Bo is waiting in room den to play 3x3");
  CHECK(shown.back() == (typist == Typist::person ? "Press Enter to join, or type quit." : "> play"));
  if (typist == Typist::script) return;
  CHECK(ada.machine.wants() == Wants::line);
  CHECK(ada.types("what?") == Words{shown.back()});
  SECTION("they agree, and are asked again after a reconnection") {
    CHECK(ada.types("") == Words{"> play"});
    CHECK(ada.sent["clock"]["move_ms"] == 5000);
    CHECK(ada.is_welcomed() == Words{"> lobby"});
    CHECK(ada.hears(room) == shown);
  }
  SECTION("they do not") {
    CHECK(ada.types("quit") == Words{"[end] You did not join."});
    CHECK(ada.machine.wants() == Wants::nothing);
  }
}

TEST_CASE("quitting waits two seconds for the server's answer") {
  AdasClient ada(Typist::person);
  start_game(ada);
  SECTION("it comes") {
    ada.types("signout");
    CHECK(ada.types("signout") == Words{"> leave"});
    CHECK(ada.hears(ada_has_won()).empty());
    CHECK(ada.hears(message::Left{}) == Words{"[end] You left the game.", "[sign out]", "[end] Signed out."});
  }
  SECTION("it does not") {
    ada.types("quit");
    CHECK(ada.at(500).empty());
    CHECK(ada.at(2499).empty());
    CHECK(ada.at(2500) == Words{"[end] Your seat is held for now. Run the same command to carry on."});
  }
  CHECK(ada.machine.wants() == Wants::nothing);
}

TEST_CASE("signing out leaves a tournament whose entry is confirmed only afterwards") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  ada.types("signout");
  CHECK(ada.types("signout") == Words{"> leave"});
  message::Entered entered;
  entered.tournament = "T";
  CHECK(ada.hears(entered) == Words{"> leave"});
  CHECK(ada.sent["tournament"] == "T");
  CHECK(ada.hears(message::Left{}).empty());
  CHECK(ada.hears(message::Left{}) == Words{"[sign out]", "[end] Signed out."});
}

TEST_CASE("a lost connection ends the program only if the player wants no more games") {
  AdasClient ada(Typist::person);
  win_game(ada);
  const bool wants_more = GENERATE(false, true);
  if (wants_more) ada.types("play");
  ada.machine.on_incoming(client::Notice{"Lost."});
  CHECK(ada.effects() == Words{wants_more ? "Lost." : "[end] The server has closed the connection."});
}

TEST_CASE("after a reconnection the machine takes up what was going on") {
  AdasClient ada(Typist::script);
  SECTION("a game that ended while the program was not running") {
    CHECK(ada.is_welcomed(7) == Words{"Connected as Ada."});
    CHECK(ada.hears(ada_has_won()) == Words{"> play", "Game 7 ended while you were away: you won."});
  }
  SECTION("a move that the server never got") {
    start_game(ada);
    ada.types("1 1");
    CHECK(ada.is_welcomed(7).empty());
    CHECK(ada.hears(position(0)) == Words{"> move"});
  }
  SECTION("a game whose last state was lost") {
    start_game(ada);
    CHECK(ada.is_welcomed() == Words{"> watch"});
    CHECK_THROWS(ada.hears(refusal(ErrorCause::no_such_game)));
  }
}

TEST_CASE("a person picks their name from a roster, and plays until the tournament is over") {
  const request::Enter enter{{"Cup"}};
  AdasClient ada(Typist::person, {.first_request = enter, .tournament = "Cup"}, "");
  CHECK(ada.is_welcomed().front() == "> enter");
  message::Refused not_listed = refusal(ErrorCause::not_on_roster);
  CHECK_THROWS_AS(ada.hears(not_listed), client::ServerError);
  not_listed.not_joined = {"Ada K", "Ada L"};
  CHECK(ada.hears(not_listed)[1] == "Not joined yet: [1] Ada K  [2] Ada L");
  CHECK(ada.types("3").back() == "Type the number of your name, or quit.");
  CHECK(ada.types("2") == Words{"> enter"});
  CHECK(ada.sent["name"] == "Ada L");
  CHECK(ada.hears(message::Entered{{"Cup"}}) == Words{"You are entered in Cup."});
  CHECK(ada.types("play") == Words{"In a tournament, your next game comes by itself."});

  message::TournamentOver over;
  over.tournament = "Last week";
  CHECK(ada.hears(over) == Words{"Last week ended while you were away."});
  over.tournament = "cup";
  over.rank = 2;
  CHECK(ada.hears(over) == Words{"[end] cup is over. Your rank: 2."});
  CHECK(ada.machine.wants() == Wants::nothing);
}

TEST_CASE("after a game against a level, harder and easier ask for the next one on the same terms") {
  AdasClient ada(Typist::person, {.terms = {.variant = Variant::gravity}, .bot = Level::level1});
  ada.is_welcomed();
  message::State over = ada_has_won();
  over.built_in = ByMark<std::optional<Level>>{.cross = Level::level1};
  message::State begun = position(0);
  begun.built_in = over.built_in;
  ada.hears(begun);
  CHECK(ada.hears(over).back() == "Type harder to play level2.");
  CHECK(ada.types("easier") == Words{"Type harder to play level2."});
  CHECK(ada.types("harder") == Words{"> play"});
  CHECK(ada.sent == Json{{"type", "play"}, {"variant", "gravity"}, {"bot", "level2"}});
}

TEST_CASE("only what can be done now is offered") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  ada.hears(message::Waiting{});
  CHECK(ada.offers() == "cancel board computer lobby transfer");
  ada.hears(position(0));
  CHECK(ada.machine.actions().can_move);
  CHECK(ada.offers() == "draw resign");
  ada.hears(position(1));
  ada.hears(message::Offered{Offering::draw});
  CHECK(!ada.machine.actions().can_move);
  CHECK(ada.offers() == "accept decline undo draw resign");

  message::State state = position(2);
  state.game = 8;
  SECTION("against the computer") {
    state.built_in.emplace().cross = Level::easy;
    ada.hears(state);
    CHECK(ada.offers() == "undo hint resign");
  }
  SECTION("in a tournament") {
    state.tournament = "Cup";
    ada.hears(state);
    CHECK(ada.offers() == "resign");
  }
  SECTION("after the game") {
    ada.hears(ada_has_won());
    CHECK(ada.offers() == "rematch review board computer play lobby transfer");
    ada.hears(message::OpponentLeft{});
    CHECK(ada.offers() == "review board computer play lobby transfer");
    CHECK(client::footer_of("", ada.machine.actions(), 30) == " Type: review board help quit");
  }
}

TEST_CASE("on a server, the running score is the server's") {
  AdasClient ada(Typist::person);
  start_game(ada);
  ada.hears(ada_has_won());
  CHECK(ada.sent["running"] == true);
  message::Score score{.player = "Ada", .opponent = "Bo", .wins = 1, .running = {{.wins = 1}}};
  CHECK(ada.hears(score).empty());
  score.ties = 1;
  score.running = {.wins = 1, .ties = 1};
  CHECK(ada.hears(score) == Words{"After 2 games: Ada 1.5, Bo 0.5."});
}

TEST_CASE("transfer shows a code, a link and a command") {
  AdasClient ada(Typist::person, {.server = client::parse_address("tls://[::1]:40")}, "");
  ada.is_welcomed();
  CHECK(ada.types("transfer") == Words{"> transfer"});
  CHECK(ada.sent["token"] == "hers");
  CHECK(ada.hears(message::Transfer{"ABC-DEF-GHJ", Millis(600'000)}) ==
        Words{"The code ABC-DEF-GHJ takes your name to another device, once, for 10 minutes.",
              "In a browser:  https://[::1]:40/#/transfer/ABC-DEF-GHJ",
              "In a terminal: ttt play tls://[::1]:40 --transfer ABC-DEF-GHJ"});
  CHECK_HAS(ada.hears(refusal(ErrorCause::transfer_of_member)).front(), "signs you in on any device");
}

TEST_CASE("signing out says what will be lost, and must then be the very next line") {
  AdasClient ada(Typist::person);
  ada.is_welcomed();
  CHECK_HAS(ada.types("signout").front(), "you will lose your games");
  ada.types("bell");
  CHECK_HAS(ada.types("signout").front(), "you will lose your games");
  CHECK(ada.types("signout") == Words{"> leave"});
}

}  // namespace ttt::test
