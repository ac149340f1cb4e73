// Who plays whom.
#pragma once

#include <map>

#include "server/tournaments/standings.hpp"

namespace ttt::server {

/// How many rounds a tournament that starts with its present field will have. An arena has none.
int rounds_needed(const Tournament& tournament);

/// The pairings of the round after `tournament.round`, whose own must be finished. Empty if there is none.
std::vector<Pairing> pair_next_round(const Tournament& tournament);

/// All that pairing a Swiss round needs, as a copy. It can take long, so a server does it on another thread.
struct SwissField {
  SwissField(const Tournament& tournament, const std::vector<Row>& standings);

  int round = 0;                     ///< The one to be paired.
  std::size_t bye = 0;               ///< Stands for the bye, as if it were one more entrant.
  std::vector<std::size_t> order;    ///< Those who are to be paired, best first. Any may be taken out.
  std::vector<int> halves;           ///< Each entrant's points.
  std::vector<bool> won_by_forfeit;  ///< Whether each entrant has won every game of some pairing by forfeit.
  std::vector<std::pair<std::size_t, std::size_t>> earlier_pairings;
};

/// The best round by the priorities in docs/teaching/pairing.md: the best-placed player's pairing first, and the
/// bye last.
std::vector<Pairing> pair_swiss(const SwissField& field);

/// Whom an arena's entrant has met, kept up as it goes because an arena can grow long.
struct ArenaHistory {
  std::optional<std::size_t> last_opponent;
  int times_first = 0;
  int pairings = 0;
  std::map<std::size_t, int> meetings;  ///< By opponent.
};

/// Pairs the `free` entrants of an arena, in their order, so that it is the last who waits if they are an odd number.
/// Each gets whom they have met least. Two who have just met meet again only if `allow_repeats`.
std::vector<Pairing> pair_arena(std::vector<std::size_t> free, const std::vector<ArenaHistory>& history,
                                bool allow_repeats);

}  // namespace ttt::server
