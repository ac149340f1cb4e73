// The engine's judgement, as numbers. They began as a logistic fit to the results of 15x15 self-play games, and were
// then tuned by playing small random changes against each other (SPSA). 600 is odds of about e to 1.
#pragma once

#include <array>

namespace ttt::engine {

struct Weights {
  // For ordering moves: by Shape, then by Threat.
  std::array<int, 13> shape_appeal{0, 1, 2, 3, 4, 9, 13, 15, 48, 60, 56, 300, 600};
  std::array<int, 10> threat_appeal{0, 0, 0, 22, 150, 0, 30, 240, 200, 0};
  int fork_appeal = 12;

  // For judging a position: by Shape, for each free cell; by Threat, for each cell and for having any.
  std::array<int, 13> shape_value{0, 0, 0, 2, 3, 6, 12, 30, 36, 42, 150, 150, 150};
  std::array<int, 10> mover_each{0, 0, 25, 85, 0, 10, 180, 500, 0, 0};
  std::array<int, 10> mover_any{0, 0, 0, 400, 300, 0, 0, 700, 0, 0};
  std::array<int, 10> waiter_each{0, 0, 0, 70, 20, 0, 130, 400, 0, 0};
  std::array<int, 10> waiter_any{0, 0, 0, 260, 200, 0, 0, 60, 600, 0};
  int tempo = -100;

  // For pruning. Depth is in half plies.
  int futility_a_depth = 250;
  int reduction_percent = 33;
  int moves_at_a_leaf = 5;
  int moves_a_hundred_depths = 150;
};

inline constexpr Weights weights;

}  // namespace ttt::engine
