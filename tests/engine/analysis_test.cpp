#include "engine/analysis.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("analysis finds the move that ignored an open three") {
  const std::vector<Move> moves{{{7, 5}},  {{0, 2}}, {{7, 6}},  {{0, 6}}, {{7, 7}},
                                {{0, 10}}, {{7, 8}}, {{0, 14}}, {{7, 9}}};
  engine::Engine player(1);
  const engine::Analysis analysis = engine::analyse(player, {15, 15, 5}, moves, {});
  REQUIRE(!analysis.mistakes.empty());
  CHECK(analysis.mistakes.back().ply == 5);
  CHECK(analysis.mistakes.back().better.row == 7);
}

TEST_CASE("an evaluation has the best move, and the result where that can be known") {
  engine::Engine player(1);
  const auto after = [&](const Rules& rules, const std::vector<Cell>& moves) {
    Board board(rules);
    for (const Cell cell : moves) board = board.after(cell);
    return engine::evaluate(player, board, {.positions = 200'000});
  };
  const engine::Evaluation corner = after({}, {{0, 0}});
  CHECK(corner.best == Cell{1, 1});
  CHECK(corner.result == Result::tie);
  CHECK(after({}, {{0, 0}, {0, 1}}).advantage == 100);
  CHECK(!after({}, {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}).best);
  const engine::Evaluation unknown = after({15, 15, 5}, {{7, 7}, {0, 0}, {7, 8}});
  CHECK(!unknown.result);
  CHECK(unknown.advantage > 0);
  CHECK(unknown.advantage <= 80);
}

TEST_CASE("every loss on the board names a move of the loser's, however short the analysis") {
  const Rules rules{15, 15, 5};
  const auto seed = GENERATE(1U, 2U, 3U);
  engine::Engine players(seed);
  Game game(rules, {});
  while (!game.outcome()) {
    const Level level = game.board().turn() == NOUGHT ? Level::medium : Level::hard;
    REQUIRE(!game.replay({players.choose(level, game.board(), {.positions = 20'000})}));
  }
  REQUIRE(game.outcome()->result == Result::cross_wins);
  for (const std::uint64_t positions : {1U, 400'000U}) {
    const engine::Analysis analysis = engine::analyse(players, rules, game.moves(), {.positions = positions});
    const auto last = std::ranges::find_if(analysis.mistakes.rbegin(), analysis.mistakes.rend(),
                                           [](const engine::Mistake& mistake) { return mistake.ply % 2 == 0; });
    REQUIRE(last != analysis.mistakes.rend());
    CHECK(last->better != game.moves()[static_cast<std::size_t>(last->ply)].cell);
    CHECK(!last->proven);
    CHECK(analysis.advantage.size() == game.moves().size() + 1);
    CHECK(analysis.advantage.back() == -100);
  }
}

TEST_CASE("a solved game's advantage is exact, and a game that was lost from the start says so") {
  engine::Engine player(1);
  const std::vector<Move> slip{{{0, 0}}, {{0, 1}}, {{1, 1}}, {{2, 0}}, {{2, 2}}};
  CHECK(engine::analyse(player, {}, slip, {}).advantage == std::vector{0, 0, 100, 100, 100, 100});

  const std::vector<Move> doomed{{{1, 1}}, {{0, 0}}, {{1, 2}}, {{1, 0}}, {{1, 3}}};
  const auto mistakes = engine::analyse(player, {4, 4, 3}, doomed, {}).mistakes;
  REQUIRE(mistakes.size() == 1);
  CHECK(mistakes[0].ply == 1);
  CHECK(mistakes[0].lost_from);
}

}  // namespace ttt::test
