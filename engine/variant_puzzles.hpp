// Puzzles for a variant. They are found by searching its rules, so they need to know nothing of its tactics.
#pragma once

#include <random>
#include <set>

#include "engine/basics/budget.hpp"
#include "engine/puzzles.hpp"

namespace ttt::engine {

/// Plays at random, and leaves every win untaken, until a position whose hash is not in `seen` makes a puzzle.
std::optional<Puzzle> find_in_a_variant_game(Game game, Theme theme, std::set<std::uint64_t>& seen,
                                             std::mt19937_64& random, Budget budget);

/// As `provably_best_moves` does.
std::vector<Cell> provably_best_variant_moves(const Board& board);

}  // namespace ttt::engine
