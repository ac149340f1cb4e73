// The openings that the engine chooses.
#include <set>

#include "engine/analysis.hpp"
#include "engine/opening.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

Game opened(const Rules& rules, const std::vector<Cell>& opening) {
  Game game(rules, {}, static_cast<int>(opening.size()));
  game.open_with(opening);
  return game;
}

/// 1, 0 or -1 for the side to move, by trying every move. It shares nothing with the engine's solver.
int value_by_brute_force(const Board& board) {
  if (const auto result = board.win_or_tie()) return *result == Result::tie ? 0 : -1;
  int best = -1;
  for (int index = 0; index < board.rules().cells() && best < 1; ++index) {
    const Cell cell = board.rules().cell(index);
    Board next = board;
    if (!next.set(next.turn(), cell.row, cell.col)) best = std::max(best, -value_by_brute_force(next));
  }
  return best;
}

}  // namespace

TEST_CASE("a 3x3 opening is a tie with best play, and openings vary") {
  for (int plies = 2; plies <= most_opening_plies({}); ++plies) {
    std::set<Words> boards;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Board board = opened({}, engine::random_opening({}, plies, seed)).board();
      CAPTURE(plies, board.rows());
      REQUIRE(board.ply() == plies);
      CHECK(value_by_brute_force(board) == 0);
      boards.insert(board.rows());
    }
    CHECK(boards.size() >= 7);
  }
}

TEST_CASE("an opening has all its moves and leaves the game unfinished, however crowded the board") {
  const engine::Effort little{.positions = 300};
  for (const Rules rules : {Rules{3, 3, 3}, Rules{3, 6, 3}, Rules{7, 3, 3}, Rules{4, 5, 3, true}, Rules{5, 5, 3},
                            Rules{4, 4, 4}, Rules{3, 32, 32}, Rules{32, 32, 3}, Rules{15, 15, 5, true}}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      CAPTURE(rules.rows, rules.cols, rules.k, seed);
      CHECK(opened(rules, engine::random_opening_within(little, rules, 1, seed)).board().ply() == 1);
      CHECK(opened(rules, engine::random_opening_within(little, rules, 20, seed)).board().ply() ==
            std::min(20, rules.cells() - 2));
    }
  }
}

TEST_CASE("a seed gives the same opening every time, and another seed another") {
  const Rules rules{9, 9, 5};
  const auto opening = [&](std::uint64_t seed) {
    return engine::random_opening_within({.positions = 25'000}, rules, 4, seed);
  };
  const std::vector<Cell> first = opening(1);
  CHECK(opening(1) == first);
  CHECK(opening(2) != first);
}

TEST_CASE("an analysis blames nobody for an opening") {
  const std::vector<Move> moves{{{1, 1}}, {{0, 1}}, {{0, 0}}, {{2, 2}}, {{2, 0}}, {{1, 0}}, {{0, 2}}};
  engine::Engine engine(1);
  REQUIRE(engine::analyse(engine, {}, moves, {}, 1).mistakes.size() == 1);
  const auto mistakes = engine::analyse(engine, {}, moves, {}, 2).mistakes;
  REQUIRE(mistakes.size() == 1);
  CHECK(mistakes[0].ply == 3);
  CHECK(mistakes[0].lost_from);
}

}  // namespace ttt::test
