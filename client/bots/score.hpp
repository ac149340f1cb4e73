// A player's results in a match, and the rating difference that they suggest.
#pragma once

#include <cmath>

namespace ttt::client {

struct Score {
  int wins = 0;
  int ties = 0;
  int losses = 0;

  int games() const { return wins + ties + losses; }
  double share() const { return games() == 0 ? 0.5 : (wins + (ties / 2.0)) / games(); }
};

struct Elo {
  double difference = 0;  ///< Against the average of the opponents.
  double error = 0;       ///< Half of the 95% interval.
};

/// Half a win and half a loss are added, so that a clean sweep or a run of ties still has a finite rating and an error.
inline Elo elo_of(const Score& score) {
  const double games = score.games() + 1.0;
  const double share = (score.wins + 0.5 + (score.ties / 2.0)) / games;
  const double variance = ((score.wins + 0.5 + (score.ties / 4.0)) / games) - (share * share);
  const double slope = 400 / (std::log(10.0) * share * (1 - share));
  return {400 * std::log10(share / (1 - share)), 1.96 * std::sqrt(variance / games) * slope};
}

}  // namespace ttt::client
