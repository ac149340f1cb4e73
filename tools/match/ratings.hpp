// The ratings that best explain all of a match's results together (Bradley-Terry, with a tie as half a win).
#pragma once

#include <vector>

#include "tools/runner/bots/score.hpp"

namespace ttt::tools {

struct Elo {
  double difference = 0;  ///< From the average of the other players.
  double error = 0;       ///< Half of the 95% interval.
};

struct Meeting {
  std::size_t first = 0;
  std::size_t second = 0;
  Score score;      ///< The first's.
  int repeats = 0;  ///< How many of those games were copies. The score is then as sure as one from the others alone.
};

/// The meetings must join all the players. Each gets half a win and half a loss more, so that a clean sweep or a run
/// of ties still has a finite rating and an error.
std::vector<Elo> fit_ratings(std::size_t players, const std::vector<Meeting>& meetings);

/// The share of the points that a lead of `elo` stands for.
double expected_share(double elo);

}  // namespace ttt::tools
