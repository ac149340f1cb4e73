// Analyses a finished game: who stood better after each move, and which moves threw it away.
#pragma once

#include "engine/engine.hpp"

namespace ttt::engine {

struct Mistake {
  int ply = 0;  ///< How many moves came before it.
  Cell better;
  bool missed_win = false;  ///< The player had a forced win. Otherwise, the move gave the opponent one.
  bool proven = false;      ///< By solving both positions. Otherwise only forced wins by threats were looked for.
  bool lost_from = false;   ///< The game was lost from here, and `better` is only the best defence that was found.
};

struct Analysis {
  std::vector<Mistake> mistakes;  ///< Earliest first.
  bool complete = true;           ///< False if the effort ran out before the first move was reached.
  /// For each ply from 0: O's winning chances, from -100 to 100. Only a forced win reaches either end.
  std::vector<int> advantage;
};

/// Works back from the end of the game. The first `opening_plies` moves are nobody's, and are not judged.
/// A game that ends won by force always has a mistake by its loser.
Analysis analyse(Engine& engine, const Rules& rules, const std::vector<Move>& moves, const Effort& effort,
                 int opening_plies = 0);

struct Evaluation {
  std::optional<Cell> best;      ///< Nothing if the game is over.
  std::optional<Result> result;  ///< With best play, if that is known.
  int advantage = 0;             ///< As in an analysis.
};

/// Judges one position. Choosing the best move may take the whole of `effort`, and the rest takes as much again.
Evaluation evaluate(Engine& engine, const Board& board, const Effort& effort);

}  // namespace ttt::engine
