// Tries a program on a few positions, and then on puzzles.
#pragma once

#include <map>

#include "tools/runner/bots/diagnosis.hpp"
#include "tools/runner/bots/puzzles.hpp"

namespace ttt::tools {

struct Tally {
  int solved = 0;
  int of = 0;
};

struct CheckResult {
  Diagnosis diagnosis;             ///< A missed puzzle is explained, but does not count as a `problem`.
  std::map<Theme, Tally> puzzles;  ///< Empty if there is a problem.

  std::string json() const;
};

CheckResult check_bot(const Spec& spec, const Rules& rules, Millis move_time);

}  // namespace ttt::tools
