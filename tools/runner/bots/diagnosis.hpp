// Says in a beginner's words what is wrong with a program, and what to try.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct Diagnosis {
  std::string problem;  ///< One word, for programs. It is empty if there is no problem.
  std::string verdict;  ///< One sentence.
  std::string advice;   ///< Any number of lines.

  std::string explanation() const { return advice.empty() ? verdict : verdict + '\n' + advice; }
};

Diagnosis explain_fault(const Spec& spec, const Fault& fault, Millis move_time, Millis start_time);

struct MoveMade {
  Board board;
  Cell cell;
};

/// Looks for a wrong convention behind moves that are not legal. Returns nothing if all are legal.
std::optional<Diagnosis> explain_moves(const std::vector<MoveMade>& moves);

}  // namespace ttt::tools
