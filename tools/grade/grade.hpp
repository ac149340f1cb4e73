// All that was found out about one hand-in.
#pragma once

#include <map>

#include "tools/runner/bots/check.hpp"
#include "tools/runner/bots/score.hpp"
#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

/// `failed` never finished a game. `not_graded` is this computer's fault, and not the pupil's.
enum class GradeStatus : std::uint8_t { ok, no_program, build_failed, failed, not_graded };
constexpr auto words(GradeStatus) {
  return std::to_array<std::string_view>({"ok", "no_program", "build_failed", "failed", "not_graded"});
}

/// A position in which the bot went wrong.
struct Mistake {
  Board board;
  std::optional<Cell> played;
  std::vector<Cell> better;
  std::string caption;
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

  std::map<Theme, Tally> puzzles;
  std::map<Level, Score> scores;
  int faults = 0;
  std::vector<Mistake> mistakes;

  /// From 0 to 1; nothing if it was not graded.
  std::optional<double> share_against(Level level) const {
    if (status == GradeStatus::not_graded) return std::nullopt;
    return status == GradeStatus::ok ? scores.at(level).share() : 0;
  }

  std::optional<double> share_of_puzzles() const {
    if (status == GradeStatus::not_graded) return std::nullopt;
    Tally all;
    for (const auto& [theme, tally] : puzzles) all = {all.solved + tally.solved, all.of + tally.of};
    return all.of == 0 ? 0 : static_cast<double>(all.solved) / all.of;
  }
};

}  // namespace ttt::tools
