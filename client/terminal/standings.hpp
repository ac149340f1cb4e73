// How the terminal shows a tournament.
#pragma once

#include "client/terminal/table.hpp"

namespace ttt::client {

/// Such as "7b: swiss, round 2 of 5, running."
std::string headline(const message::Standings& standings);

Table standings_table(const std::vector<message::Standing>& standings);
Table cross_table(const std::vector<message::Standing>& standings);
Table pairings_table(const message::Standings& standings);

/// An entrant's rank, and what comes next.
std::string describe(const message::Placing& placing);

/// The final table, and the entrant's own place.
std::vector<std::string> describe(const message::TournamentOver& over);

}  // namespace ttt::client
