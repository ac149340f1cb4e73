#include "common/engine/engine.hpp"

#include <map>
#include <set>

#include "common/engine/solver.hpp"
#include "tests/puzzles/puzzles.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace engine;

const Effort brief{.positions = 5'000};

Board after(Board board, Cell cell) {
  REQUIRE(!board.set(board.turn(), cell.row, cell.col));
  return board;
}

std::vector<Cell> free_cells(const Board& board) {
  std::vector<Cell> cells;
  for (int index = 0; index < board.rules().cells(); ++index) {
    if (board.at(board.rules().cell(index)) == EMPTY) cells.push_back(board.rules().cell(index));
  }
  return cells;
}

/// The winner with best play, by plain minimax through the real rules.
class Minimax {
 public:
  Mark winner_of(const Board& board) {
    if (const auto result = board.win_or_tie()) return winner(*result);
    if (const auto found = known_.find(board.rows()); found != known_.end()) return found->second;
    Mark best = other(board.turn());
    for (const Cell cell : free_cells(board)) {
      Board next = board;
      static_cast<void>(next.set(next.turn(), cell.row, cell.col));
      if (const Mark value = winner_of(next); value != other(board.turn())) best = value;
      if (best == board.turn()) break;
    }
    return known_[board.rows()] = best;
  }

 private:
  std::map<std::vector<std::string>, Mark> known_;
};

std::optional<Solver::Solution> solve(const Board& board, std::size_t table_bytes = 1 << 22) {
  Position position(board);
  Meter meter({});
  return Solver(position, Budget(meter), table_bytes).solve();
}

Mark play_out(Board board, ByMark<Level> levels, Engine& player, const Effort& effort = brief) {
  while (!board.win_or_tie()) board = after(board, player.choose(levels[board.turn()], board, effort));
  return winner(*board.win_or_tie());
}

}  // namespace

TEST_CASE("hard plays a best move in every 3x3 position, so no opponent can beat it") {
  Minimax minimax;
  Engine player(1);
  std::set<std::vector<std::string>> seen;
  const std::function<void(const Board&)> explore = [&](const Board& board) {
    if (board.win_or_tie() || !seen.insert(board.rows()).second) return;
    REQUIRE(minimax.winner_of(after(board, player.choose(Level::hard, board, brief))) == minimax.winner_of(board));
    for (const Cell cell : free_cells(board)) explore(after(board, cell));
  };
  explore(create_board(3, 3));
  CHECK(seen.size() == 5'478 - 958);
}

TEST_CASE("hard never loses on 4x4 with k=4") {
  Engine player(2);
  for (int game = 0; game < 60; ++game) {
    const Level opponent = std::array{Level::random, Level::medium, Level::hard}.at(static_cast<std::size_t>(game % 3));
    CHECK(play_out(create_board(4, 4), {Level::hard, opponent}, player) != CROSS);
    CHECK(play_out(create_board(4, 4), {opponent, Level::hard}, player) != NOUGHT);
  }
}

TEST_CASE("the solver agrees with the published values") {
  for (const Rules rules : {Rules{3, 3, 3}, {4, 4, 4}, {5, 4, 4}, {5, 5, 4}, {5, 5, 5}})
    CHECK(solve(Board(rules))->result == Result::tie);
  for (const Rules rules : {Rules{4, 3, 3}, {4, 4, 3}, {6, 5, 4}})
    CHECK(solve(Board(rules))->result == Result::nought_wins);
  CHECK(!solve(Board({7, 7, 5}), 1 << 10));
}

TEST_CASE("the solver agrees with plain minimax on random positions, exact or not") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Engine player(seed);
    Board board({3 + static_cast<int>(seed % 3), 4 + static_cast<int>(seed % 5 / 2), seed % 4 == 0 ? 3 : 4,
                 seed % 2 == 0 && seed % 8 != 0});
    while (!board.win_or_tie() && board.rules().cells() - board.ply() > 8) {
      board = after(board, player.choose(board.ply() % 3 == 0 ? Level::random : Level::medium, board, {}));
    }
    if (board.win_or_tie()) continue;
    Minimax minimax;
    const auto solution = solve(board);
    REQUIRE(winner(solution->result) == minimax.winner_of(board));
    REQUIRE(minimax.winner_of(after(board, cell_of(solution->best))) == minimax.winner_of(board));
  }
}

TEST_CASE("a position kept up move by move equals one made afresh, and knows the wins that the rules do") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const int k = 3 + static_cast<int>(seed % 6);
    Board board({seed == 23 ? 32 : 3 + static_cast<int>(seed % 7), 9, k, seed % 4 < 2});
    Position kept(board);
    for (Engine player(seed); !board.win_or_tie();) {
      const Position fresh(board);
      REQUIRE(kept.hash() == fresh.hash());
      for (const Mark mark : both_marks) REQUIRE(kept.total_value(mark) == fresh.total_value(mark));
      for (const Cell cell : free_cells(board)) {
        Board next = board;
        static_cast<void>(next.set(next.turn(), cell.row, cell.col));
        if ((kept.threat(board.turn(), square_of(cell)) == Threat::five) == next.line().empty())
          FAIL("a win is misjudged");
        kept.play(square_of(cell));
        kept.undo();
      }
      const Cell move = player.choose(Level::random, board, {});
      board = after(board, move);
      kept.play(square_of(move));
    }
  }
}

TEST_CASE("every level finishes a game on unusual boards") {
  Engine player(3);
  for (const Rules rules : {Rules{3, 32, 32}, {32, 3, 4, true}, {12, 12, 7, true}, {32, 32, 3}, {6, 6, 6}}) {
    CHECK(play_out(Board(rules), {Level::hard, Level::random}, player, {.positions = 200}) != CROSS);
    CHECK(play_out(Board(rules), {Level::easy, Level::medium}, player) != NOUGHT);
  }
}

TEST_CASE("medium takes a win, blocks a four and an open three, and beats easy") {
  Engine player(4);
  Board board = create_board(15, 15);
  for (const Cell cell : {Cell{7, 5}, {0, 0}, {7, 6}, {0, 1}, {7, 7}}) board = after(board, cell);
  CHECK(std::set<Cell>{{7, 4}, {7, 8}}.contains(player.choose(Level::medium, board, {})));
  board = after(after(board, {7, 4}), {7, 8});
  CHECK(player.choose(Level::medium, board, {}) == Cell{7, 9});
  CHECK(player.choose(Level::medium, after(board, {0, 2}), {}) == Cell{7, 9});

  int wins = 0;
  for (int game = 0; game < 40; ++game)
    wins += play_out(create_board(15, 15), {Level::easy, Level::medium}, player) == CROSS ? 1 : 0;
  CHECK(wins >= 36);
}

TEST_CASE("every level varies with its seed, and repeats with the same one") {
  for (const Level level : {Level::random, Level::easy, Level::medium, Level::hard}) {
    const Board board = after(create_board(3, 3), {1, 1});
    std::set<Cell> moves;
    for (unsigned seed = 0; seed < 12; ++seed) {
      const Cell move = Engine(seed).choose(level, board, brief);
      CHECK(move == Engine(seed).choose(level, board, brief));
      moves.insert(move);
    }
    CHECK(moves.size() > 1);
  }
}

TEST_CASE("hard converts proven wins 15 plies deep, and stops them when it has the move") {
  int needing_threes = 0;
  int defended = 0;
  for (const Board& board : forced_wins(15, 6)) {
    INFO(display_board(board));
    REQUIRE(proves_win(board, 15));
    needing_threes += wins_by_fours(board, 15) ? 0 : 1;
    Engine player(5);
    CHECK(play_out(board, {Level::hard, Level::hard}, player, {.positions = 150'000}) == board.turn());

    // The same threats, but with the defender to move: the attacker has wasted a move in a corner.
    const Board warned = after(board, {0, 0});
    ThreatSearch threats(1 << 22);
    const auto safe_after = [&](Cell cell, std::uint64_t positions) {
      Position position(after(warned, cell));
      Meter meter({.positions = positions});
      const auto found = threats.find(position, Budget(meter), 15);
      return found.settled && !found.wins();
    };
    if (std::ranges::none_of(free_cells(warned), [&](Cell cell) { return safe_after(cell, 2'000); })) continue;
    CHECK(safe_after(player.choose(Level::hard, warned, {.positions = 400'000}), 5'000'000));
    ++defended;
  }
  CHECK(needing_threes > 0);
  CHECK(defended > 0);
}

TEST_CASE("a search ends when it is told to stop") {
  Engine player(6);
  int asked = 0;
  player.choose(Level::hard, after(create_board(15, 15), {7, 7}), {.stop = [&asked] { return ++asked >= 10; }});
  CHECK(player.positions() < 1'000);
}

TEST_CASE("thinking leaves room within any clock") {
  for (const int left : {20, 50, 200, 1'000, 60'000}) {
    CHECK(thinking_time(TimeControl::each_move(Millis(left)), Millis(left)) <= Millis(left - 14));
    CHECK(thinking_time({Millis(60'000), Millis(5'000)}, Millis(left)) <= Millis(left - 14));
  }
}

}  // namespace ttt::test
