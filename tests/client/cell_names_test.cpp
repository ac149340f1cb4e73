// The ways to name a cell, and when a name could be mistaken for another.
#include "client/terminal/cell_names.hpp"

#include "tests/client/adas_client.hpp"

namespace ttt::test {
namespace {

using client::cell_named;
using client::NamedCell;
using client::Notation;

constexpr Rules gomoku_rules{15, 15, 5};

void start_game_on(AdasClient& ada, const Rules& rules) {
  message::State state = position(0);
  state.rules = rules;
  ada.is_welcomed();
  ada.hears(state);
}

Cell cell_sent(const AdasClient& ada) { return {ada.sent["row"].get<int>(), ada.sent["col"].get<int>()}; }

}  // namespace

TEST_CASE("every cell's name is read back as that cell") {
  const Notation notation = GENERATE(Notation::row_and_column, Notation::letter_and_number, Notation::one_to_nine);
  for (const Rules& rules : {Rules{}, gomoku_rules, Rules{32, 26, 5}, Rules{3, 27, 3}}) {
    for (int index = 0; index < rules.cells(); ++index) {
      const Cell cell{index / rules.cols, index % rules.cols};
      CHECK(cell_named(name_of(cell, rules, notation), rules) == NamedCell{cell, notation_on(rules, notation)});
    }
  }
  CHECK(cell_named(" C1.\r", {}).value().cell == Cell{0, 2});
  CHECK(cell_named("3", {}).value().cell == Cell{0, 2});
}

TEST_CASE("a name that could mean something else names no cell") {
  for (const char* line : {"0", "11", "02", "10", "b", "2b", "b 2", "b2x", "b-1", "b99999999999", ""}) {
    CAPTURE(line);
    CHECK(!cell_named(line, {}));
  }
  CHECK(!cell_named("5", gomoku_rules));
  CHECK(!cell_named("b2", {3, 27, 3}));
  for (const char* line : {"2", "b2"}) CHECK(!cell_named(line, {.variant = Variant::gravity}));
}

TEST_CASE("where marks fall, a number alone is a column, even on 3x3") {
  AdasClient ada(Typist::person_at_full_screen);
  start_game_on(ada, {.variant = Variant::gravity});
  CHECK(ada.types("b2").front() == "Type a column, such as 2. Or: help, resign, quit.");
  ada.types("2");
  CHECK(ada.sent == Json{{"type", "move"}, {"game", 7}, {"col", 2}, {"ply", 0}});
  CHECK(ada.hears(message::Hint{.cell = {2, 1}}).front() == "Hint: column 1.");
}

TEST_CASE("a number that could be a row is a cell only where that is clear") {
  SECTION("the full screen shows the numbers in the cells") {
    AdasClient ada(Typist::person_at_full_screen);
    start_game(ada);
    CHECK(ada.types("2") == Words{"> move"});
    CHECK(cell_sent(ada) == Cell{0, 1});
  }
  SECTION("in plain text, a person must have used a number that is no row") {
    AdasClient ada(Typist::person);
    start_game(ada);
    CHECK(ada.types("2").front() ==
          "That could be a row or a cell. Type the row and the column together, or b1 for the cell.");
    CHECK(ada.types("5") == Words{"> move"});
    ada.hears(position(2));
    CHECK(ada.types("2") == Words{"> move"});
    CHECK(cell_sent(ada) == Cell{0, 1});
  }
  SECTION("a script's number is never a cell, and its hints keep their form") {
    AdasClient ada(Typist::script);
    start_game(ada);
    CHECK(ada.types("5").front() == "Type a row and a column, such as 0 2. Or: help, resign, quit.");
    CHECK(ada.types("b2") == Words{"> move"});
    CHECK(ada.hears(message::Hint{.cell = {0, 2}}).front() == "Hint: 0 2.");
  }
}

TEST_CASE("a plain board is labelled anew before a move is taken in another notation") {
  AdasClient ada(Typist::person);
  start_game_on(ada, gomoku_rules);
  CHECK(ada.types("h7").front() == "[board]");
  CHECK(ada.types("p1").front() == "That cell is off the board, which runs from a1 to o15.");
  CHECK(ada.types("h8") == Words{"> move"});
  CHECK(cell_sent(ada) == Cell{7, 7});
  CHECK(ada.hears(message::Hint{.cell = {0, 2}}).front() == "Hint: c1.");
  CHECK(ada.types("7 8").front() == "[board]");
}

}  // namespace ttt::test
