// A game with no server, against a computer whose choices the test makes.
#include "client/session/local_game.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

message::State next_state(client::LocalGame& local) {
  const client::Incoming incoming = local.receive({});
  REQUIRE(client::message_in<message::State>(incoming) != nullptr);
  return *client::message_in<message::State>(incoming);
}

}  // namespace

TEST_CASE("a local series plays its opening from both sides") {
  int openings_chosen = 0;
  const auto opening = [&](const Terms&) { return std::vector<Cell>{{0, openings_chosen++}, {1, 1}, {2, 2}, {3, 0}}; };
  client::LocalGame local({.rules = {4, 4, 4}, .games = 2, .openings = 4}, std::nullopt, {.opening = opening});
  const message::State first = next_state(local);
  CHECK(first.ply == 4);
  local.send(request::Resign{});
  REQUIRE(next_state(local).result);
  const message::State second = next_state(local);
  CHECK(second.board == first.board);
  CHECK(second.players == first.players.swapped());
}

TEST_CASE("a local game takes its opponent's moves and its hints from the computer that it is given") {
  client::LocalGame local({}, Level::easy,
                          {.move = [](Level, const Game&, Millis) { return Cell{2, 2}; },
                           .hint = [](const Board&) { return Cell{0, 1}; },
                           .opening = [](const Terms&) { return std::vector<Cell>(); }});
  REQUIRE(next_state(local).your_turn);
  local.send(request::Move{.row = 0, .col = 0});
  CHECK(next_state(local).last == Cell{0, 0});
  CHECK(next_state(local).last == Cell{2, 2});
  local.send(request::Hint{});
  CHECK(client::message_in<message::Hint>(local.receive({}))->cell == Cell{0, 1});
}

}  // namespace ttt::test
