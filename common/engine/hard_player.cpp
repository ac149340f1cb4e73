#include "common/engine/hard_player.hpp"

#include <algorithm>

#include "common/engine/solver.hpp"

namespace ttt::engine {
namespace {

// Shares of a move's effort. Whatever a stage leaves over goes to the last.
constexpr double solving_share = 0.7;
constexpr double attacking_share = 0.2;
constexpr double sensing_share = 0.1;
constexpr double defending_share = 0.35;
constexpr double checking_share = 0.04;

constexpr std::size_t most_defences = 48;
constexpr int first_depth_to_check = 5;

std::vector<Square> candidates(const Position& position, const std::vector<Square>& shuffled) {
  std::vector<Square> worthwhile;
  AlphaBeta::collect_moves(position, worthwhile);
  std::ranges::sort(worthwhile);
  std::vector<Square> moves = shuffled;
  if (!worthwhile.empty())
    std::erase_if(moves, [&](Square square) { return !std::ranges::binary_search(worthwhile, square); });
  std::ranges::stable_sort(moves, std::greater(), [&](Square square) { return position.urgency(square); });
  return moves;
}

// On an empty board, any of the cells round the middle.
Square opening_move(const Rules& rules, const std::vector<Square>& shuffled) {
  const int leeway = std::min(rules.rows, rules.cols) >= 13 ? 2 : 1;
  return *std::ranges::find_if(shuffled, [&](Square square) {
    const auto [row, col] = cell_of(square);
    return std::max(std::abs((2 * row) + 1 - rules.rows), std::abs((2 * col) + 1 - rules.cols)) <= leeway;
  });
}

}  // namespace

Square HardPlayer::choose(Position& position, Budget budget, const std::vector<Square>& shuffled) {
  const Mark mover = position.turn();
  if (position.count(mover, Threat::five) > 0) return position.find(mover, Threat::five);
  if (position.count(other(mover), Threat::five) > 0) return position.find(other(mover), Threat::five);
  if (const auto found = threats_.find(position, budget.share(attacking_share)); found.wins()) return found.win;

  std::vector<Square> moves = candidates(position, shuffled);
  if (position.free_cells() <= most_cells_to_solve) {
    const std::size_t bytes = std::size_t{1} << std::clamp(position.free_cells() + 2, 14, 23);
    const auto solution =
        Solver(position, budget.share(solving_share), bytes).solve(position.rules().cells() <= 16 ? shuffled : moves);
    // When lost, the search below finds the longest way to lose.
    if (solution && solution->result != win_for(other(mover))) return solution->best;
  }
  if (position.free_cells() == position.rules().cells()) return opening_move(position.rules(), shuffled);

  position.pass();
  const std::uint64_t searched_before = budget.searched();
  const bool in_danger = threats_.find(position, budget.share(sensing_share)).wins();
  position.pass();
  if (in_danger)
    drop_losing_moves(position, moves, budget.share(defending_share),
                      100 + (2 * (budget.searched() - searched_before)));
  return search(position, std::move(moves), budget);
}

bool HardPlayer::loses(Position& position, Square square, Budget budget) {
  position.play(square);
  const bool lost = threats_.find(position, budget).wins();
  position.undo();
  return lost;
}

// A move that misses the threat falls as quickly as a pass did, so every move gets that short a look before any gets
// a long one. Moves come most urgent first, and those that there is no time for are not trusted.
void HardPlayer::drop_losing_moves(Position& position, std::vector<Square>& moves, Budget budget,
                                   std::uint64_t first_look) {
  moves.resize(std::min(moves.size(), most_defences));
  bool unsettled = true;
  for (std::uint64_t look = first_look; unsettled && !budget.spent(); look *= 4) {
    unsettled = false;
    std::vector<Square> survivors;
    for (const Square square : moves) {
      position.play(square);
      const auto found = threats_.find(position, budget.positions(look));
      position.undo();
      unsettled = unsettled || !found.settled;
      if (!found.wins()) survivors.push_back(square);
      if (budget.spent()) break;
    }
    if (survivors.empty()) return;  // All lose. These are the ones whose loss is hardest to find.
    moves = std::move(survivors);
    if (moves.size() == 1) return;
  }
}

Square HardPlayer::search(Position& position, std::vector<Square> moves, Budget budget) {
  Square checked = no_square;
  for (int depth = 1; depth <= position.free_cells() + 2 && moves.size() > 1; ++depth) {
    const auto score = alpha_beta_.deepen(position, budget, moves, depth);
    if (!score) break;
    if (*score > AlphaBeta::decisive || (*score < -AlphaBeta::decisive && depth > AlphaBeta::win + *score)) break;
    // A move can walk into a run of threats far longer than the search is deep.
    if (depth < first_depth_to_check || moves.front() == checked) continue;
    if (loses(position, moves.front(), budget.share(checking_share))) {
      moves.erase(moves.begin());
      --depth;
    } else {
      checked = moves.front();
    }
  }
  return moves.front();
}

}  // namespace ttt::engine
