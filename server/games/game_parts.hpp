// The classes that run games, put together for the lobby and the tournaments to use.
#pragma once

#include "server/games/absences.hpp"
#include "server/games/game_offers.hpp"

namespace ttt::server {

struct GameParts {
  Context& context;
  Players& players;

  Subscriptions subscriptions;
  GameAnnouncer announcer{context, subscriptions};
  RunningGames running{context, subscriptions, announcer};
  GameClocks clocks{context, running, announcer};
  Referee referee{context, players, running, clocks, announcer};
  Absences absences{context, running, clocks, referee, announcer};
  GameOffers offers{context, running, referee};
};

}  // namespace ttt::server
