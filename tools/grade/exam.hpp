// The games and puzzles that every hand-in is given, and taking one hand-in through them.
#pragma once

#include "tools/grade/prepare.hpp"

namespace ttt::tools {

inline constexpr std::array reference_players{Level::random, Level::easy, Level::medium, Level::hard};

struct Exam {
  Terms terms;  ///< It has a clock. `games` is the number against each reference player.
  std::uint64_t seed = 0;
  std::vector<Puzzle> puzzles;
  std::vector<std::vector<Cell>> openings;  ///< One for each pair of games. The first is the empty board.
};

/// It depends only on the terms and the seed.
Exam make_exam(const Terms& terms, int opening_plies, std::uint64_t seed);

/// Whatever goes wrong is recorded in the grade. After an interrupt the grade is incomplete, and must not be used.
Grade grade_hand_in(const HandIn& hand_in, const Exam& exam, ProgramBuilder& builder);

}  // namespace ttt::tools
