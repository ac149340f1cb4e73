// What the players of a casual game agree between them: draws and take-backs. Against a built-in player, hints too.
#pragma once

#include "server/games/referee.hpp"

namespace ttt::server {

class GameOffers {
 public:
  GameOffers(Context& context, RunningGames& games, Referee& referee)
      : context_(context), games_(games), referee_(referee) {}

  Problem handle(Session& session, const request::Offer& offer);
  Problem handle(Session& session, const request::Hint& hint);

  /// Turns down all that `opponent` offers `player`, and returns how many offers that was.
  int decline_all(const Player& player, const Player& opponent);

  /// Tells a seated player's new connection of the offers that it has missed.
  void remind(const Player& player);

 private:
  Context& context_;
  RunningGames& games_;
  Referee& referee_;
};

}  // namespace ttt::server
