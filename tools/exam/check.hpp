// `ttt check`: a short trial of a bot or a console game, told in a pupil's words.
#pragma once

#include "tools/exam/exam.hpp"
#include "tools/exam/level_search.hpp"
#include "tools/exam/tally.hpp"

namespace ttt::tools {

struct CheckResult {
  Diagnosis diagnosis;             ///< A missed puzzle is explained, but does not count as a `problem`.
  std::map<Theme, Tally> puzzles;  ///< Empty if there is a problem.
  std::optional<LevelBeaten> level;
  std::optional<bool> unbeatable;  ///< Only on 3x3.
  std::string printed;             ///< The start of its debugging output.

  std::string text() const;
  std::string json() const;
};

/// Tries a few positions, then puzzles, and on 3x3 searches for a way to beat it.
CheckResult check_bot(const ReadyBot& ready, Terms terms, const BotOptions& options);

/// Types the same games as `ttt grade` does.
CheckResult check_console_game(const Spec& spec, const BotOptions& options);

}  // namespace ttt::tools
