// Buchholz and Sonneborn-Berger.
#pragma once

#include "server/tournaments/scoreboard.hpp"

namespace ttt::server {

struct TieBreakSums {
  std::int64_t buchholz_halves = 0;
  std::int64_t sonneborn_berger_quarters = 0;
};

/// For each entrant, given each one's points in `halves`.
std::vector<TieBreakSums> tie_breaks_of(const TournamentHeader& tournament, const Scoreboard& scoreboard,
                                        const std::vector<int>& halves);

}  // namespace ttt::server
