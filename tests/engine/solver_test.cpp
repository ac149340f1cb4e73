#include "engine/solver.hpp"

#include "engine/pairing.hpp"
#include "tests/engine/boards.hpp"

namespace ttt::test {
namespace {

using namespace engine;

std::optional<Solver::Solution> solve(const Board& board, std::size_t table_bytes = 1 << 22, int threads = 1) {
  Position position(board);
  Meter meter({});
  return Solver(position, Budget(meter), table_bytes).solve({}, threads);
}

/// Whether an attacker can fill a window against a defender who only blocks, by trying every move.
class PlainBlocking {
 public:
  explicit PlainBlocking(std::vector<CellSet> windows) : windows_(std::move(windows)) {}

  bool attacker_wins(bool is_to_move, CellSet attacked = 0, CellSet blocked = 0) {
    CellSet useful = 0;
    for (const CellSet window : windows_) {
      if ((window & ~attacked) == 0) return true;
      if ((window & blocked) == 0) useful |= window & ~attacked;
    }
    if (useful == 0) return false;
    const std::tuple key{is_to_move, attacked, blocked};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    bool wins = !is_to_move;
    for (; useful != 0 && wins != is_to_move; useful &= useful - 1) {
      wins = is_to_move ? attacker_wins(false, attacked | first_of(useful), blocked)
                        : attacker_wins(true, attacked, blocked | first_of(useful));
    }
    return known_[key] = wins;
  }

 private:
  std::vector<CellSet> windows_;
  std::map<std::tuple<bool, CellSet, CellSet>, bool> known_;
};

/// What each window that is open to `attacker` lacks, on a board of up to 64 cells.
std::vector<CellSet> windows_open_to(Mark attacker, const Board& board) {
  std::vector<CellSet> open;
  for (const std::vector<Square>& window : all_windows(board.rules())) {
    CellSet lacking = 0;
    bool is_blocked = false;
    for (const Square square : window) {
      const Cell cell = cell_of(square);
      is_blocked = is_blocked || board.at(cell) == other(attacker);
      if (board.at(cell) == EMPTY) lacking |= CellSet{1} << ((cell.row * board.rules().cols) + cell.col);
    }
    if (!is_blocked) open.push_back(lacking);
  }
  return open;
}

}  // namespace

TEST_CASE("the solver agrees with the published values") {
  for (const Rules rules : {Rules{3, 3, 3}, {4, 4, 4}, {5, 4, 4}, {5, 5, 4}, {5, 5, 5}, {6, 6, 5}, {6, 7, 5}})
    CHECK(solve(Board(rules))->result == Result::tie);
  for (const Rules rules : {Rules{4, 3, 3}, {4, 4, 3}, {6, 5, 4}})
    CHECK(solve(Board(rules))->result == Result::nought_wins);
  CHECK(!solve(Board({7, 7, 5}), 1 << 10));
}

TEST_CASE("the solver agrees with plain minimax on random positions, exact or not") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    const Rules rules{3 + static_cast<int>(seed % 3), 4 + static_cast<int>(seed % 5 / 2), seed % 4 == 0 ? 3 : 4,
                      seed % 2 == 0 && seed % 8 != 0};
    const Board board = played_down_to(8, rules, seed);
    if (board.win_or_tie()) continue;
    Minimax minimax;
    const auto solution = solve(board, 1 << 22, seed % 7 == 0 ? 3 : 1);
    REQUIRE(winner(solution->result) == minimax.winner_of(board));
    REQUIRE(minimax.winner_of(after(board, cell_of(solution->best))) == minimax.winner_of(board));
  }
}

TEST_CASE("7x7 with k=5 is a tie", "[slow]") { CHECK(solve(Board({7, 7, 5}), 1 << 28, 2)->result == Result::tie); }

TEST_CASE("a defence by blocking, or by a pairing, is claimed only where there is one") {
  int held = 0;
  int paired = 0;
  int lost = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Rules rules{4 + static_cast<int>(seed % 2), 4, seed % 5 == 0 ? 3 : 4};
    Engine player(seed);
    Board board(rules);
    while (!board.win_or_tie() && rules.cells() - board.ply() > 11)
      board = after(board, player.choose(Level::random, board, {}));
    if (board.win_or_tie()) continue;
    const std::vector<CellSet> windows = windows_open_to(other(board.turn()), board);
    PlainBlocking truth(windows);

    const Position position(board);
    Meter meter({});
    AnswerTable table(1 << 16);
    const bool claims_to_hold = BlockingSearch(position, Budget(meter), table).mover_can_block(position);
    REQUIRE(!(claims_to_hold && truth.attacker_wins(false)));
    held += claims_to_hold ? 1 : 0;
    lost += truth.attacker_wins(false) ? 1 : 0;

    OpenWindows open;
    for (const CellSet window : windows) open.add(window);
    REQUIRE(!(has_pairing(open) && truth.attacker_wins(true)));
    paired += has_pairing(open) ? 1 : 0;
  }
  CHECK(held > 100);
  CHECK(paired > 20);
  CHECK(lost > 20);
}

}  // namespace ttt::test
