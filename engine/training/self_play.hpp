// The engine's games against itself.
#pragma once

#include <random>

#include "engine/root_search.hpp"
#include "engine/training/games.hpp"

namespace ttt::training {

/// A few marks near each other, anywhere on the board: the most even of some tries, as `network` sees them.
std::vector<engine::Square> varied_opening(const Rules& rules, const engine::Network& network, std::mt19937_64& random);

/// The move of a search of that many positions, with its score unless it was forced.
Turn search_turn(engine::Position& position, engine::TranspositionTable& table, const engine::Knowledge& knowledge,
                 std::uint64_t positions);

/// Plays `medium` against itself. That needs no network, so the first network learns from such games.
Game play_medium_game(int k, std::uint64_t seed);

/// The same arguments give the same game.
Game play_searched_game(int k, const engine::Network& network, std::uint64_t positions_a_move, std::uint64_t seed);

}  // namespace ttt::training
