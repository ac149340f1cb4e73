// Games of random moves in which nobody takes a win, as positions to try a bot on.
#pragma once

#include <random>

#include "common/game/game.hpp"

namespace ttt {

/// A random move that does not end the game, if there is one.
std::optional<Cell> quiet_move(const Board& board, std::mt19937_64& random);

/// It is shorter than `plies` if every move would end it.
Game quiet_game(const Rules& rules, const std::optional<TimeControl>& clock, int plies, std::uint64_t seed);

/// A position with about three free cells. Even a search of every game to its end is quick from there.
Game easy_game(const Rules& rules, std::uint64_t seed = 0);

}  // namespace ttt
