// Says in a beginner's words what is wrong with a program, and what to try.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct Diagnosis {
  std::string problem;      ///< One word for programs; empty if there is none.
  std::string explanation;  ///< Its first line is the verdict.
};

Diagnosis explain_fault(const Spec& spec, const Fault& fault, Millis move_time, Millis start_time);

struct MoveMade {
  Board board;
  Cell cell;
};

/// Looks for a wrong convention behind moves that are not legal. Nothing if all are.
std::optional<Diagnosis> explain_moves(const std::vector<MoveMade>& moves);

}  // namespace ttt::tools
