// How the terminal shows a tournament.
#pragma once

#include "client/terminal/output.hpp"

namespace ttt::client {

/// Such as "7b: swiss, round 2 of 5, running."
std::string headline(const message::Standings& standings);

TextGrid standings_table(const std::vector<message::Standing>& standings);
TextGrid cross_table(const std::vector<message::Standing>& standings);
TextGrid pairings_table(const message::Standings& standings);

/// An entrant's rank, and what comes next.
std::string describe(const message::Placing& placing);

/// The final table, and the entrant's own place.
std::vector<std::string> describe(const message::TournamentOver& over);

/// The newest of a class's tournaments that takes entries.
std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments);

}  // namespace ttt::client
