// Tells a game's players and spectators how it stands, and who is away from it.
#pragma once

#include "server/games/live_game.hpp"
#include "server/games/subscriptions.hpp"

namespace ttt::server {

/// Makes the next state of the player's game the answer to the request that is being served.
void answer_with_next_state(Context& context, Session& session);

class GameAnnouncer {
 public:
  GameAnnouncer(Context& context, const Subscriptions& subscriptions)
      : context_(context), subscriptions_(subscriptions) {}

  void tell_state(LiveGame& live);
  void tell_presence(const LiveGame& live, Mark mark);
  void tell_who_is_away(const LiveGame& live);
  void tell_clocks(const LiveGame& live);

  /// Brings one connection up to date, unless the game's first state is still to come. `knows_room` is whether it may
  /// be told a room that has private games.
  void show(ConnectionId to, const LiveGame& live, bool knows_room);

 private:
  /// Other than its players.
  std::vector<ConnectionId> spectators_of(const LiveGame& live) const;
  message::Presence presence(const LiveGame& live, Mark mark) const;

  Context& context_;
  const Subscriptions& subscriptions_;
};

}  // namespace ttt::server
