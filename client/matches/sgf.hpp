// A game in the Smart Game Format, as Gomoku programs read it. O is Black.
#pragma once

#include "client/matches/match.hpp"

namespace ttt::client {

/// One line. A file may hold any number.
std::string sgf_of(const MatchGame& game, const ByMark<std::string>& names);

}  // namespace ttt::client
