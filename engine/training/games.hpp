// Games to learn from, and the file that holds them.
#pragma once

#include <string>
#include <vector>

#include "engine/position.hpp"

namespace ttt::training {

struct Turn {
  engine::Square played = engine::no_square;
  /// What the player thought best, which it did not always play. None in the opening, or for a forced move.
  engine::Square best = engine::no_square;
  std::optional<int> score;  ///< The search's score, for the player who moved.
  bool operator==(const Turn&) const = default;
};

struct Game {
  Rules rules;
  Mark winner = EMPTY;
  std::vector<Turn> turns;
  bool operator==(const Game&) const = default;
};

/// `ROWS COLS K EXACT WINNER`, and then `PLAYED BEST SCORE` for each turn, with `-` for no score.
std::string to_line(const Game& game);

/// Throws std::invalid_argument if it is not a game.
Game from_line(const std::string& line);

/// Reads a file that has one game on each line.
std::vector<Game> read_games(const std::string& path);

}  // namespace ttt::training
