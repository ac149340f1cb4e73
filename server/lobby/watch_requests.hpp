// Answers a request to watch a game or a room, whether its game is running, finished or still to come.
#pragma once

#include "server/games/stored_games.hpp"
#include "server/lobby/lobby.hpp"

namespace ttt::server {

class WatchRequests {
 public:
  WatchRequests(Context& context, GameParts& games, const Rooms& rooms)
      : context_(context), games_(games), rooms_(rooms) {}

  Problem handle(Session& session, const request::Watch& asked);

 private:
  bool is_live(const GameTarget& target) const;
  Problem watch_live(const Session& session, const GameTarget& target);
  Problem watch_stored(Session& session, const GameTarget& target, bool is_first_try);

  Context& context_;
  GameParts& games_;
  const Rooms& rooms_;
};

}  // namespace ttt::server
