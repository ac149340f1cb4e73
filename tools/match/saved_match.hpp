// The file of `--save`. Each line is a game's `record`, with a field `match` for what `--resume` needs besides.
#pragma once

#include "tools/match/match.hpp"

namespace ttt::tools {

std::string saved_line(const MatchPlan& plan, const MatchGame& game);

struct SavedMatch {
  MatchGames games;
  std::optional<std::uint64_t> seed;
  std::uint64_t whole_bytes = 0;  ///< What follows is a line that was cut off.
  bool lacks_newline = false;     ///< After its last game.
};

/// Throws std::runtime_error if the games are not those of this plan. Its seed counts only if it was given.
SavedMatch read_saved_match(const std::string& path, const MatchPlan& plan);

}  // namespace ttt::tools
