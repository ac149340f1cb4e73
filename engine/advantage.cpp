#include "engine/advantage.hpp"

#include <cmath>

#include "engine/root_search.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint64_t positions_for_all_estimates = 150'000;
constexpr std::uint64_t most_positions_an_estimate = 3'000;
constexpr int deepest_estimate = 4;
constexpr double score_of_a_clear_lead = 1'200;

double noughts_lead(TranspositionTable& table, const Board& board, Budget budget) {
  if (board.win_or_tie() || board.ply() == 0) return 0;
  Position position(board);
  int score = win_score;
  if (position.count(board.turn(), Threat::five) == 0) {
    RootSearch search(position, table, Knowledge::built_in(board.rules()));
    search.deepen_to(deepest_estimate, budget);
    score = search.score();
  }
  return std::tanh((board.turn() == NOUGHT ? score : -score) / score_of_a_clear_lead);
}

}  // namespace

std::vector<int> estimate_advantages(const std::vector<Board>& boards, Budget budget) {
  const std::uint64_t each = std::min(most_positions_an_estimate, positions_for_all_estimates / boards.size());
  TranspositionTable table(std::size_t{1} << 20U);
  std::vector<int> advantages;
  double previous = 0;
  for (const Board& board : boards) {
    // A shallow search favours one side and then the other, so each estimate is averaged with the last.
    const double lead = noughts_lead(table, board, budget.positions(each));
    advantages.push_back(static_cast<int>(std::lround(most_estimated_advantage * (lead + previous) / 2)));
    previous = lead;
  }
  return advantages;
}

}  // namespace ttt::engine
