// The ratings that best explain all of a match's results together (Bradley-Terry, with a tie as half a win).
#pragma once

#include <vector>

#include "tools/runner/bots/score.hpp"

namespace ttt::tools {

struct Elo {
  double difference = 0;  ///< From the average of the other players.
  double error = 0;       ///< Half of the 95% interval.
};

/// The results between two players.
struct HeadToHead {
  std::size_t first = 0;
  std::size_t second = 0;
  Score score;      ///< The first player's.
  int repeats = 0;  ///< How many of those games were copies of others. They make the score no surer.
};

/// The pairs must join all the players. Each gets half a win and half a loss more, so that a clean sweep or a run
/// of ties still has a finite rating and an error.
std::vector<Elo> fit_ratings(std::size_t players, const std::vector<HeadToHead>& pairs);

/// The share of the points that a lead of `elo` stands for.
double expected_share(double elo);

}  // namespace ttt::tools
