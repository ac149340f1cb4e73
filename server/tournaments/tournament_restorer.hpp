// Takes up the stored tournaments after a restart, and checks that they agree with the stored games.
#pragma once

#include "server/games/running_games.hpp"
#include "server/tournaments/live_tournament.hpp"

namespace ttt::server {

/// Seats a tournament's entrants again, and returns its running games, which must have been restored.
/// Throws DamagedRecord.
std::vector<GameId> restore_entrants(LiveTournament& tournament, Players& players, const RunningGames& games);

}  // namespace ttt::server
