// Decides which games count for a class's ladder.
#pragma once

#include "server/games/live_game.hpp"

namespace ttt::server {

/// Stores a game that has just ended as a rated game, if it is one.
void save_if_rated(Context& context, const LiveGame& live);

}  // namespace ttt::server
