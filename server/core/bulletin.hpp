// Tells entrants and spectators how a tournament stands.
#pragma once

#include "server/core/contest.hpp"
#include "server/core/referee.hpp"

namespace ttt::server {

class Bulletin {
 public:
  Bulletin(Context& context, Audience& audience, const Referee& referee)
      : context_(context), audience_(audience), referee_(referee) {}

  message::Standings standings(const Contest& contest) const;

  /// Publishes shortly, so that a flurry of results makes one bulletin.
  void changed(Contest& contest);

  /// Sends the final standings to spectators, and `tournament_over` to them and to each entrant.
  void publish_ending(Contest& contest);
  void tell_ending(ConnectionId to, const Tournament& tournament, PlayerId player);

 private:
  void publish(Contest& contest);

  Context& context_;
  Audience& audience_;
  const Referee& referee_;
};

}  // namespace ttt::server
