// The search's signature, how fast `hard` searches, and how long it takes to find forced wins 15 plies deep.
#include "engine/engine.hpp"

#include <fmt/core.h>

#include "engine/threat_search.hpp"
#include "tests/puzzles/puzzles.hpp"
#include "tests/puzzles/signature.hpp"

namespace {

using namespace ttt;
using namespace ttt::engine;
using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void time_forced_wins() {
  std::vector<double> times;
  int proven = 0;
  int needing_threes = 0;
  int kept = 0;
  for (Board board : test::forced_wins(15, 100)) {
    proven += test::proves_win(board, 15) ? 1 : 0;
    needing_threes += test::wins_by_fours(board, 15) ? 0 : 1;
    const auto start = Clock::now();
    const Cell move =
        Engine(1).choose(Level::hard, board, effort_for(TimeControl::each_move(Millis(1000)), Millis(1000), false));
    times.push_back(milliseconds_since(start));
    // The win is kept if it is still there after the best defence that `hard` can find.
    static_cast<void>(board.set(board.turn(), move.row, move.col));
    const Cell reply = Engine(1).choose(Level::hard, board, {.positions = 100'000});
    static_cast<void>(board.set(board.turn(), reply.row, reply.col));
    kept += test::proves_win(board, 61) ? 1 : 0;
  }
  std::ranges::sort(times);
  fmt::print(
      "Wins in 15 plies: {} positions, {} proven, {} needing open threes; won {}; median {:.1f} ms, slowest {:.1f} "
      "ms\n",
      times.size(), proven, needing_threes, kept, times[times.size() / 2], times.back());
}

void time_search() {
  Engine player(1);
  double milliseconds = 0;
  for (int game = 0; game < 5; ++game) {
    for (Board board = create_board(15, 15); !board.win_or_tie() && board.ply() < 30;) {
      const auto start = Clock::now();
      const Cell move = player.choose(Level::hard, board, {.positions = 100'000});
      milliseconds += milliseconds_since(start);
      static_cast<void>(board.set(board.turn(), move.row, move.col));
    }
  }
  fmt::print("Search on 15x15: {:.2f} million positions a second\n",
             static_cast<double>(player.positions()) / milliseconds / 1000);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a benchmark that fails may as well abort.
  fmt::print("Signature: {} positions\n", test::search_signature());
  time_search();
  time_forced_wins();
}
