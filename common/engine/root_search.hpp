// Chooses among a position's moves by searching them a ply deeper each time.
#pragma once

#include "common/engine/alpha_beta.hpp"

namespace ttt::engine {

class RootSearch {
 public:
  /// Between moves that it thinks equal, it prefers the earlier. With none given, it takes all that are worth
  /// searching.
  RootSearch(Position& position, TranspositionTable& table, const Knowledge& knowledge, std::vector<Square> moves = {},
             BusyPositions* busy = nullptr);

  /// Searches a ply deeper. False if the budget ran out first, or if going deeper can change nothing.
  bool deepen(Budget budget);
  void deepen_fully(Budget budget);

  Square best() const { return moves_.front().square; }
  int score() const { return score_; }
  /// Of the last search that was finished.
  int depth() const { return depth_; }

 private:
  int search_moves(Window window, const Budget& budget);

  AlphaBeta alpha_beta_;
  int aspiration_window_;
  int deepest_;
  std::vector<MovePicker::Pick> moves_;  ///< The best so far comes first.
  int score_ = 0;
  int depth_ = 0;
};

}  // namespace ttt::engine
