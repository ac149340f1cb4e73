// Finds the result of a position with best play, by exhaustive search.
#pragma once

#include <memory>

#include "engine/blocking_search.hpp"
#include "engine/potential.hpp"
#include "engine/threat_search.hpp"

namespace ttt::engine {

/// With this many free cells or fewer, solving is quick. With more, looking for a run of threats first pays.
inline constexpr int most_cells_to_solve = 25;

class Solver {
 public:
  /// Works on `position`, which it leaves as it found it. It gives up when the budget is spent or its table is full.
  Solver(Position& position, Budget budget, std::size_t table_bytes);

  struct Solution {
    Result result = Result::tie;
    Square best = no_square;
  };

  /// The game must not be over. `preferred` breaks ties: the first of those moves that is a best one is chosen.
  std::optional<Solution> solve(const std::vector<Square>& preferred = {}, int threads = 1);

  bool out_of_memory() const { return table_->is_full(); }

 private:
  Solver(Position& position, Budget budget, std::shared_ptr<AnswerTable> table, int thread_number);

  bool gave_up() const { return budget_.spent() || out_of_memory(); }
  bool can_force_win(Mark attacker);
  bool mover_succeeds(Mark attacker);
  bool can_force_win_after(Square square, Mark attacker);
  std::optional<bool> plain_answer(Mark attacker);
  std::vector<Square> moves(Mark attacker) const;
  std::uint64_t key(Mark attacker) const;
  void toggle_images(Mark mark, Square square);

  Position& position_;
  Budget budget_;
  Potential potential_;
  ThreatSearch threats_;
  std::shared_ptr<AnswerTable> table_;
  std::optional<BlockingSearch> blocking_;  ///< Only where there are too many cells to solve quickly.
  int thread_number_;
  std::vector<std::uint64_t> images_;  ///< The position's hash under each symmetry of the board.
};

}  // namespace ttt::engine
