// A game in the Smart Game Format, as Gomoku programs read it. O is Black.
#pragma once

#include "tools/match/match.hpp"

namespace ttt::tools {

/// One line. A file may hold any number.
std::string sgf_of(const MatchGame& game, const ByMark<std::string>& names);

/// What to add to the end of `file` so that it holds all of `games`, each from `sgf_of`. Nothing if it has other text
/// and none of them.
std::optional<std::string> sgf_missing_from(std::string_view file, const std::vector<std::string>& games);

}  // namespace ttt::tools
