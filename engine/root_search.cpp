#include "engine/root_search.hpp"

#include <algorithm>

namespace ttt::engine {
namespace {

constexpr int first_depth_to_aspire = 4;
constexpr int deepest_search = 60;

}  // namespace

RootSearch::RootSearch(Position& position, TranspositionTable& table, const Knowledge& knowledge,
                       std::vector<Square> moves, BusyPositions* busy)
    : alpha_beta_(position, table, knowledge, busy),
      aspiration_window_(knowledge.settings.aspiration_window),
      deepest_(std::min(deepest_search, 2 * position.free_cells())) {
  if (moves.empty()) collect_moves(position, moves);
  if (moves.empty()) position.collect(other(position.turn()), Threat::open_four, moves);
  std::vector<int> ranks(moves.size());
  alpha_beta_.evaluator().rank(moves, ranks);
  const int best_rank = std::ranges::max(ranks);
  for (std::size_t i = 0; i < moves.size(); ++i) moves_.push_back({moves[i], best_rank - ranks[i]});
  std::ranges::stable_sort(moves_, {}, &MovePicker::Pick::shortfall);
}

// A narrow window round the last score is quicker, and is widened if the new one falls outside it.
bool RootSearch::deepen(Budget budget) {
  const bool end_is_in_sight = is_decisive(score_) && (score_ > 0 || depth_ > win_score + score_);
  if (depth_ >= deepest_ || end_is_in_sight) return false;
  alpha_beta_.set_budget(budget);
  int leeway = aspiration_window_;
  Window window;
  if (depth_ >= first_depth_to_aspire && !is_decisive(score_)) window = {score_ - leeway, score_ + leeway};
  while (true) {
    const int score = search_moves(window, budget);
    if (budget.spent()) return false;
    leeway *= 2;
    if (score <= window.alpha) {
      window.alpha = std::max(score - leeway, -win_score);
    } else if (score >= window.beta) {
      window.beta = std::min(score + leeway, win_score);
    } else {
      score_ = score;
      ++depth_;
      return true;
    }
  }
}

void RootSearch::deepen_to(int depth, Budget budget) {
  while (depth_ < depth && deepen(budget)) {
  }
}

int RootSearch::search_moves(Window window, const Budget& budget) {
  int best = -win_score;
  std::vector<MovePicker::Pick> queue = moves_;
  for (std::size_t i = 0; i < queue.size(); ++i) queue[i].number = static_cast<int>(i);
  for (std::size_t i = 0; i < queue.size() && best < window.beta; ++i) {
    MovePicker::Pick move = queue[i];
    const std::optional<int> score = alpha_beta_.search_unless_busy({window, (depth_ + 1) * whole_ply}, move);
    if (budget.spent()) break;
    if (!score) {
      move.was_put_off = true;
      queue.push_back(move);
      continue;
    }
    best = std::max(best, *score);
    if (*score <= window.alpha) continue;
    window.alpha = *score;
    leaders_depth_ = depth_ + 1;
    leaders_score_ = *score;
    const auto leader = std::ranges::find(moves_, move.square, &MovePicker::Pick::square);
    leader->shortfall = 0;  // A move that has been the best is searched to full depth from then on.
    std::rotate(moves_.begin(), leader, leader + 1);
  }
  return best;
}

}  // namespace ttt::engine
