// Ranks, tie-breaks and results, worked out afresh from the pairings so that nothing can be counted twice.
#pragma once

#include "server/tournament/tournament.hpp"

namespace ttt::server {

struct Row {
  std::size_t entrant = 0;
  message::Standing line;
  bool knocked_out = false;
};

/// Best first. Someone who withdrew without ever being paired is left out.
std::vector<Row> standings_of(const Tournament& tournament);

message::TournamentHeading heading_of(const TournamentHeader& tournament);
message::PairingLine line_of(const Tournament& tournament, std::size_t pairing_index);

/// The games of the pairings from `from` on, stopping once there are `about` of them.
message::Results results_of(const Tournament& tournament, std::size_t from, std::size_t about);

}  // namespace ttt::server
