// Reads and writes the tables `tournaments`, `entrants`, `pairings` and `legs`.
#pragma once

#include <functional>

#include "server/records/viewer.hpp"
#include "server/store/database.hpp"

namespace ttt::server::tournament_tables {

void write(Database& database, const TournamentHeader& tournament);
void write_roster(Database& database, const TournamentHeader& tournament);
void write_entrant(Database& database, const Tournament& tournament, std::size_t index);
void write_pairing(Database& database, const Tournament& tournament, std::size_t index);
void write_leg(Database& database, TournamentId tournament, LegPlace place, const Leg& leg);
/// Also erases its games, and their rows in `rated_games`. The journal must be empty.
void erase(Database& database, TournamentId id);

std::vector<TournamentId> unfinished(Database& database);
std::vector<TournamentId> finished_of(Database& database, PlayerId player);
std::vector<message::TournamentHeading> headings(Database& database, const Viewer& viewer, std::size_t most_finished);
std::optional<Tournament> read(Database& database, TournamentId id);

/// Erases each name for which `goes` is true, and returns how many rosters have changed.
int erase_from_rosters(Database& database, const std::function<bool(TournamentId, const Name&)>& goes);

}  // namespace ttt::server::tournament_tables
