// Chooses among a position's moves by searching them a ply deeper each time.
#pragma once

#include "engine/alpha_beta.hpp"

namespace ttt::engine {

class RootSearch {
 public:
  /// Of two equal `moves`, it prefers the earlier. If `moves` is empty, it takes all that are worth searching.
  RootSearch(Position& position, TranspositionTable& table, const Knowledge& knowledge, std::vector<Square> moves = {},
             BusyPositions* busy = nullptr);

  /// Searches a ply deeper. False if the budget ran out first, or if going deeper can change nothing.
  bool deepen(Budget budget);
  /// Calls `deepen` until it has finished `depth`, or until that returns false.
  void deepen_to(int depth, Budget budget);
  void deepen_fully(Budget budget) { deepen_to(deepest_, budget); }

  /// The best move so far, perhaps from an unfinished search. Of two choices, the greater is the more reliable.
  struct Choice {
    int depth = 0;
    int score = 0;
    Square square = no_square;
    auto operator<=>(const Choice&) const = default;
  };

  Choice choice() const { return {leaders_depth_, leaders_score_, best()}; }
  Square best() const { return moves_.front().square; }
  int score() const { return score_; }
  /// The depth of the last search that was finished.
  int depth() const { return depth_; }

 private:
  int search_moves(Window window, const Budget& budget);

  AlphaBeta alpha_beta_;
  int aspiration_window_;
  int deepest_;
  std::vector<MovePicker::Pick> moves_;  ///< The best so far comes first.
  int leaders_depth_ = 0;
  int leaders_score_ = 0;
  int score_ = 0;
  int depth_ = 0;
};

}  // namespace ttt::engine
