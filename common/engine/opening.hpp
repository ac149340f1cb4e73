// Varied starting positions for matches.
#pragma once

#include <vector>

#include "common/game/rules.hpp"

namespace ttt::engine {

/// Random moves near the middle that favour neither side much, since a lopsided opening is won by whoever is handed
/// it. Fewer than `plies` if the board allows no more.
std::vector<Cell> random_opening(const Rules& rules, int plies, std::uint64_t seed);

}  // namespace ttt::engine
