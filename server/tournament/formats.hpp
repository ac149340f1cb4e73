// Who plays whom.
#pragma once

#include "server/tournament/tournament.hpp"

namespace ttt::server {

/// How many rounds a tournament that starts with its present field will have. An arena has none.
int rounds_needed(const Tournament& tournament);

/// The pairings of the round after `tournament.round`, whose own must be finished. Empty if there is none.
std::vector<Pairing> pair_next_round(const Tournament& tournament);

std::vector<Pairing> pair_swiss(const Tournament& tournament);

/// Whom an arena's entrant has met, kept up as it goes because an arena can grow long.
struct ArenaHistory {
  std::optional<std::size_t> last_opponent;
  int times_first = 0;
  int pairings = 0;
};

/// Pairs the `free` entrants of an arena, in their order. Two who have just met meet again only if `allow_repeats`.
std::vector<Pairing> pair_arena(std::vector<std::size_t> free, const std::vector<ArenaHistory>& history,
                                bool allow_repeats);

}  // namespace ttt::server
