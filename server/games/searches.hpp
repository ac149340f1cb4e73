// Has a worker thread choose a built-in player's move or a game's opening, and decides which search goes first.
#pragma once

#include "server/games/live_game.hpp"

namespace ttt::server {

/// For the built-in player whose turn it is. `done` is not called if the game ends first.
void search_for_move(Context& context, LiveGame& live, std::function<void(Cell)> done);
void search_for_opening(Context& context, LiveGame& live, std::function<void(const std::vector<Cell>&)> done);

}  // namespace ttt::server
