// The files that a match writes as it goes: its games as JSON and as SGF, and a log of what its programs said.
#pragma once

#include <fstream>
#include <mutex>

#include "common/os/file_lock.hpp"
#include "tools/match/match.hpp"

namespace ttt::tools {

struct MatchPaths {
  std::string save;
  std::string sgf;
  std::string log;
  bool resume = false;
};

class MatchFiles {
 public:
  /// It refuses a file that is not empty, unless the match is resumed. Then it adds to the match's own files, puts the
  /// saved games in `games`, and gives the plan the saved seed.
  MatchFiles(MatchPaths paths, MatchPlan& plan, MatchGames& games);

  /// Throws std::runtime_error if it cannot be written.
  void add_game(const MatchGame& game);

  bool has_log() const { return log_.is_open(); }
  /// Any thread may call it.
  void add_line(GameId game, std::size_t player, bool to_program, std::string_view line);

 private:
  std::string sgf_with_names(const MatchGame& game) const;
  std::string sgf_to_add(const MatchGames& games) const;

  MatchPaths paths_;
  const MatchPlan& plan_;
  std::optional<os::FileLock> lock_;
  std::ofstream saved_;
  std::ofstream sgf_;
  std::ofstream log_;
  std::mutex log_mutex_;
};

}  // namespace ttt::tools
