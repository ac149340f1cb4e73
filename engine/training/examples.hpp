// A game's positions as the network sees them, each with what it should have said.
#pragma once

#include <cmath>

#include "engine/training/games.hpp"

namespace ttt::training {

/// Turns the logarithm of some odds into a chance from 0 to 1.
inline float logistic(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

struct Example {
  /// A free cell that has a pattern, or is a move worth searching.
  struct FreeCell {
    std::uint8_t edge_kind;
    std::uint8_t movers_rows;   ///< How many of `rows` are its mover's patterns,
    std::uint8_t waiters_rows;  ///< and how many after those are the other side's.
    bool is_move;
  };

  std::vector<FreeCell> cells;
  std::vector<std::uint16_t> rows;
  float chance = 0;                 ///< The mover's chance of winning, with a tie as a half.
  std::optional<std::size_t> best;  ///< Which of `cells` is the best move. A lost position has none.
};

/// Makes the example for one position, and leaves its `chance` for the caller to fill in.
Example example_of(const engine::Position& position, engine::Square best);

/// `hindsight` is how much of a position's chance comes from the next one's, and the rest is from its own search.
void add_examples(const Game& game, float hindsight, std::vector<Example>& examples);

}  // namespace ttt::training
