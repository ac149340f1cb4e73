// All that was found out about one hand-in.
#pragma once

#include <map>

#include "common/game/level.hpp"
#include "common/protocol/marks.hpp"
#include "engine/puzzles.hpp"
#include "tools/exam/diagnosis.hpp"
#include "tools/exam/level_search.hpp"
#include "tools/exam/mark.hpp"
#include "tools/exam/tally.hpp"
#include "tools/runner/bots/score.hpp"
#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

/// A position with a move in it, most often a wrong one.
struct Mistake {
  Board board;
  std::optional<Cell> played;
  std::vector<Cell> better;
  std::string caption;
  bool bot_failed = false;  ///< It made no move here.
};

/// A game that a console program got wrong.
struct WrongGame {
  std::string title;
  std::vector<std::string> keys;  ///< The lines that were typed.
  std::string complaint;
  std::string last_output;
};

struct Grade {
  std::string pupil;
  GradeStatus status = GradeStatus::ok;
  std::string verdict;  ///< A sentence on what went wrong, if anything did.
  std::string details;  ///< More lines: the compiler's message, or advice and the crash.
  std::vector<std::string> notes;

  std::string hand_in;  ///< Its name in the teacher's folder, which tells namesakes apart.
  std::string program;  ///< The file that was run.
  std::optional<Language> language;
  std::string protocol;
  std::string printed;  ///< The start of its debugging output.

  std::map<MarkPart, PartResult> parts;
  std::map<Theme, Tally> puzzles;
  std::map<Level, Score> scores;
  std::optional<LevelBeaten> level;  ///< It is no part of the mark.
  int faults = 0;
  bool never_moved = false;  ///< It was started as often as any exam would, and made no move.
  std::vector<Mistake> mistakes;
  std::vector<Mistake> losing_game;  ///< Move by move.
  std::vector<WrongGame> wrong_games;
};

}  // namespace ttt::tools
