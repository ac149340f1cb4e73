#include "common/engine/advantage.hpp"

#include <cmath>

#include "common/engine/alpha_beta.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint64_t positions_for_all_estimates = 150'000;
constexpr std::uint64_t most_positions_an_estimate = 3'000;
constexpr int deepest_estimate = 4;
constexpr double score_of_a_clear_lead = 1'200;

double noughts_lead(AlphaBeta& search, const Board& board, Budget budget) {
  if (board.win_or_tie() || board.ply() == 0) return 0;
  Position position(board);
  std::vector<Square> moves;
  AlphaBeta::collect_moves(position, moves);
  std::ranges::stable_sort(moves, std::greater(), [&](Square square) { return position.urgency(square); });
  int score = 0;
  if (position.count(board.turn(), Threat::five) > 0) {
    score = AlphaBeta::win;
  } else {
    for (int depth = 1; depth <= deepest_estimate && !budget.spent(); ++depth)
      score = search.deepen(position, budget, moves, depth).value_or(score);
  }
  return std::tanh((board.turn() == NOUGHT ? score : -score) / score_of_a_clear_lead);
}

}  // namespace

std::vector<int> estimate_advantages(const std::vector<Board>& boards, Budget budget) {
  const std::uint64_t each = std::min(most_positions_an_estimate, positions_for_all_estimates / boards.size());
  AlphaBeta search(std::size_t{1} << 20U);
  std::vector<int> advantages;
  double previous = 0;
  for (const Board& board : boards) {
    // A shallow search favours one side and then the other, so each estimate is averaged with the last.
    const double lead = noughts_lead(search, board, budget.positions(each));
    advantages.push_back(static_cast<int>(std::lround(most_estimated_advantage * (lead + previous) / 2)));
    previous = lead;
  }
  return advantages;
}

}  // namespace ttt::engine
