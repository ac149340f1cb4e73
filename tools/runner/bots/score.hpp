// A player's results.
#pragma once

#include "common/game/types.hpp"

namespace ttt::tools {

struct Score {
  int wins = 0;
  int ties = 0;
  int losses = 0;

  void add(Mark own, Result result) {
    if (winner(result) == own) ++wins;
    if (winner(result) == EMPTY) ++ties;
    if (winner(result) == other(own)) ++losses;
  }

  int games() const { return wins + ties + losses; }
  double points() const { return wins + (ties / 2.0); }
  double share() const { return games() == 0 ? 0.5 : points() / games(); }
};

}  // namespace ttt::tools
