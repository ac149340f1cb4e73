// The moves that are worth searching in a position, most promising first.
#pragma once

#include "engine/evaluator.hpp"

namespace ttt::engine {

/// Adds the moves in no order. There are none only when the side to move has lost or the board is full.
void collect_moves(const Position& position, std::vector<Square>& squares);

/// Gives the move that an earlier search suggests first, and has the network rank the rest only if they are needed.
/// Ranking them by their history as well, or as counter-moves, makes no measurable difference to the strength.
class MovePicker {
 public:
  struct Pick {
    Square square = no_square;
    int shortfall = 0;  ///< How far it is ranked below the best.
    int number = 0;     ///< How many came before it.
    bool was_put_off = false;
  };

  /// `hint` must be a free cell, or `no_square`.
  void begin(Square hint);
  std::optional<Pick> next(const Position& position, Evaluator& evaluator);

  /// Makes `next` give this move again after all the others.
  void put_off(Pick move);
  void skip_to_those_put_off() { stage_ = Stage::put_off; }

 private:
  void rank(const Position& position, Evaluator& evaluator);

  enum class Stage : std::uint8_t { hint, ranking, ranked, put_off };
  Stage stage_ = Stage::hint;
  Square hint_ = no_square;
  int best_rank_ = 0;
  int picked_ = 0;
  std::vector<Pick> put_off_;
  std::vector<Square> squares_;
  std::vector<int> ranked_;  ///< Each move packed with its rank, so the best is the largest integer.
};

}  // namespace ttt::engine
