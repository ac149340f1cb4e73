// The games and puzzles that every hand-in is given. They depend only on the terms and the seed.
#pragma once

#include "common/game/level.hpp"
#include "common/protocol/terms.hpp"
#include "tools/runner/bots/puzzles.hpp"

namespace ttt::tools {

inline constexpr std::array reference_players{Level::random, Level::easy, Level::medium, Level::hard};

struct Exam {
  Terms terms;  ///< It has a clock. `games` is the number against each reference player.
  std::uint64_t seed = 0;
  std::vector<Puzzle> puzzles;
  std::vector<std::vector<Cell>> openings;  ///< One for each pair of games. The first is the empty board.
};

Exam make_exam(const Terms& terms, int opening_plies, std::uint64_t seed);

}  // namespace ttt::tools
