// Puts a tournament, running or finished, into the protocol's words.
#pragma once

#include <set>

#include "server/tournaments/standings.hpp"

namespace ttt::server {

/// Whether it was for a class that has since been deleted.
bool has_lost_its_class(const TournamentHeader& tournament);

message::TournamentHeading heading_of(const TournamentHeader& tournament);
message::PairingLine line_of(const Tournament& tournament, std::size_t pairing_index);

/// The names on the roster that no entrant stands for.
std::vector<std::string> not_joined(const Tournament& tournament, const std::vector<Row>& rows);

/// It says that nobody is online or being waited for. `unfinished` are the pairings that are still being played.
message::Standings standings_message(const Tournament& tournament, const std::vector<Row>& rows,
                                     std::set<std::size_t> unfinished);

/// With the rank of `player`, if they have one.
message::TournamentOver ending_of(const Tournament& tournament, const std::vector<Row>& rows, PlayerId player);

/// The games of the pairings from `from` on, stopping once there are `about` of them.
message::Results results_of(const Tournament& tournament, std::size_t from, std::size_t about);

/// The game that a teacher's request points at, if it may still be changed.
Checked<LegPlace> find_leg(const Tournament& tournament, const request::AtGame& at);

}  // namespace ttt::server
