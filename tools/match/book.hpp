// An opening book: one opening a line, as offsets from the centre ("0,0, 1,-2") or as letters ("h8i6").
#pragma once

#include "tools/match/match.hpp"

namespace ttt::tools {

/// Throws std::runtime_error, naming the line, unless each is legal and leaves a game to play.
std::vector<Opening> read_book(const std::string& text, const Rules& rules);

}  // namespace ttt::tools
