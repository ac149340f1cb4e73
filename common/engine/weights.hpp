// The engine's judgement, as numbers. They began as a logistic fit to the results of 15x15 self-play games, and were
// then tuned by playing small random changes against each other (SPSA). 600 is odds of about e to 1.
#pragma once

#include <array>

namespace ttt::engine {

struct Weights {
  // For ordering moves: by Shape, then by Threat.
  std::array<int, 13> shape_appeal{0, 0, 2, 3, 4, 10, 20, 6, 43, 70, 67, 383, 600};
  std::array<int, 10> threat_appeal{0, 0, 0, 24, 184, 0, 38, 183, 193, 0};
  int fork_appeal = 8;

  // For judging a position: by Shape, for each free cell; by Threat, for each cell and for having any.
  std::array<int, 13> shape_value{0, -1, -5, 2, 4, 3, 18, 27, 50, 49, 189, 287, 150};
  std::array<int, 10> mover_each{0, 0, 25, 85, 25, 13, 213, 415, 0, 0};
  std::array<int, 10> mover_any{0, 0, -15, 755, 110, 67, 5, 409, 0, 0};
  std::array<int, 10> waiter_each{0, 0, 28, 44, 13, 0, 161, 606, 0, 0};
  std::array<int, 10> waiter_any{0, 0, -97, 86, 159, -15, -77, 44, 899, 0};
  int tempo = 287;

  // For pruning. Depth is in half plies.
  int futility_a_depth = 309;
  int reduction_percent = 31;
  int moves_at_a_leaf = 4;
  int moves_a_hundred_depths = 110;
};

inline constexpr Weights weights;

}  // namespace ttt::engine
