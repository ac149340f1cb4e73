#include "engine/hard_player.hpp"

#include <algorithm>

#include "engine/helper_threads.hpp"
#include "engine/solver.hpp"

namespace ttt::engine {
namespace {

// The shares of a move's effort for finding a forced win and for solving. Alpha-beta gets whatever they leave.
// The first is small, because a longer look for a win makes `hard` weaker. A brief one lets it play a win at once.
constexpr double attacking_share = 0.05;
constexpr double solving_share = 0.7;

std::vector<Square> candidates(const Position& position, const std::vector<Square>& shuffled) {
  std::vector<Square> worthwhile;
  collect_moves(position, worthwhile);
  std::ranges::sort(worthwhile);
  std::vector<Square> moves = shuffled;
  if (!worthwhile.empty())
    std::erase_if(moves, [&](Square square) { return !std::ranges::binary_search(worthwhile, square); });
  std::ranges::stable_sort(moves, std::greater(), [&](Square square) { return position.urgency(square); });
  return moves;
}

// Chooses the first move of a game, which is any of the cells round the middle.
Square opening_move(const Rules& rules, const std::vector<Square>& shuffled) {
  const int leeway = std::min(rules.rows, rules.cols) >= 13 ? 2 : 1;
  return *std::ranges::find_if(shuffled, [&](Square square) {
    const auto [row, col] = cell_of(square);
    return std::max(std::abs((2 * row) + 1 - rules.rows), std::abs((2 * col) + 1 - rules.cols)) <= leeway;
  });
}

}  // namespace

Square HardPlayer::choose(Position& position, Budget budget, const std::vector<Square>& shuffled) {
  if (const auto move = position.obvious_move()) return *move;
  if (const auto found = threats_.find(position, budget.share(attacking_share)); found.wins()) return found.win;

  std::vector<Square> moves = candidates(position, shuffled);
  if (position.free_cells() <= most_cells_to_solve) {
    const std::size_t bytes = std::size_t{1} << std::clamp(position.free_cells() + 2, 14, 23);
    const auto solution =
        Solver(position, budget.share(solving_share), bytes).solve(position.rules().cells() <= 16 ? shuffled : moves);
    // If the position is lost, the search below finds the move that holds out longest.
    if (solution && solution->result != win_for(other(position.turn()))) return solution->best;
  }
  if (position.free_cells() == position.rules().cells()) return opening_move(position.rules(), shuffled);
  return search(position, moves, budget);
}

Square HardPlayer::search(Position& position, const std::vector<Square>& moves, Budget budget) {
  if (moves.size() == 1) return moves.front();
  const Knowledge knowledge = Knowledge::built_in(position.rules());
  const auto busy = threads_ > 1 ? std::make_unique<BusyPositions>() : nullptr;
  table_.begin_search();
  // The threads take different moves, so when time runs out any of them may have just found a better one.
  std::vector<RootSearch::Choice> choices(static_cast<std::size_t>(threads_));
  auto search = [&, position](int thread_number, Budget its_budget) mutable {
    RootSearch root(position, table_, knowledge, moves, busy.get());
    root.deepen_fully(its_budget);
    choices[static_cast<std::size_t>(thread_number)] = root.choice();
  };
  {
    const HelperThreads helpers(threads_, search);
    search(0, budget);
  }
  return std::ranges::max(choices).square;
}

}  // namespace ttt::engine
