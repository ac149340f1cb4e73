// The file of `--save`. Each line is a game's `record`, with a field `match` for what `--resume` needs besides.
#pragma once

#include "tools/match/match.hpp"

namespace ttt::tools {

std::string saved_line(const MatchPlan& plan, const MatchGame& game);

struct SavedMatch {
  MatchGames games;
  std::optional<std::uint64_t> seed;
  std::uint64_t whole_bytes = 0;  ///< What follows is a line that was cut off.
  bool lacks_newline = false;     ///< Whether the last game is whole, but has no line ending.
};

/// Throws std::runtime_error if the games are not those of this plan. The seeds are compared only if the user gave one.
SavedMatch read_saved_match(const std::string& path, const MatchPlan& plan);

}  // namespace ttt::tools
