#include "server/tournaments/tournament_restorer.hpp"

#include <fmt/core.h>

namespace ttt::server {

std::vector<GameId> restore_entrants(LiveTournament& tournament, Players& players, const RunningGames& games) {
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    if (tournament.entrants[index].withdrawn) continue;
    const PlayerHold player = players.restore(tournament.entrants[index].player, tournament.id);
    if (player->tournament() != 0 ||
        (player->game() != nullptr && player->game()->header.setup.tournament != tournament.id)) {
      throw DamagedRecord("tournament", tournament.id, fmt::format("has player {}, who is busy elsewhere", player->id));
    }
    player->activity = activity::Entered{&tournament, index, player->game(), tournament.entrants[index].name};
    tournament.presence[index].player = player;
  }

  std::vector<GameId> running;
  for (const Pairing& pairing : tournament.pairings) {
    for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
      const Leg& leg = pairing.legs[number];
      if (!leg.running()) continue;
      const LiveGame* live = games.find(leg.game);
      const ByMark<std::size_t> seats = pairing.seats(number);
      if (live == nullptr || &leg != pairing.running() ||
          live->seats != ByMark{tournament.presence[seats.nought].player, tournament.presence[seats.cross].player}) {
        throw DamagedRecord("tournament", tournament.id,
                            fmt::format("waits for game {}, which its entrants are not playing", leg.game));
      }
      running.push_back(leg.game);
    }
  }
  return running;
}

}  // namespace ttt::server
