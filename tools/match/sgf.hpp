// A game in the Smart Game Format, as Gomoku programs read it. O is Black.
#pragma once

#include "tools/match/match.hpp"

namespace ttt::tools {

/// The game as one line. A file may hold any number of them.
std::string sgf_of(const MatchGame& game, const ByMark<std::string>& names);

/// What to add to the end of `file` so that it holds all of `games`, each from `sgf_of`. Returns nothing if the file
/// has other text and none of the games.
std::optional<std::string> sgf_missing_from(std::string_view file, const std::vector<std::string>& games);

}  // namespace ttt::tools
