// The real hub, codec and store in a world of bad networks, crashes and power cuts, all decided by one seed.
#pragma once

#include <cstddef>

namespace ttt::test {

enum class PlantedBug : unsigned char {
  none,
  tell_before_storing,
  store_moves_twice,
  read_stale_history,
  lose_a_rated_game,
  tell_before_syncing,
  move_too_soon,
  trust_an_outsider
};

struct Activity {
  std::size_t positions = 0;
  std::size_t crashes = 0;
  std::size_t power_cuts = 0;       ///< They count as crashes too.
  std::size_t greedy_requests = 0;  ///< Those that were answered.
  std::size_t tournament_games = 0;
  std::size_t rated_games = 0;
  std::size_t repeated_openings = 0;
  std::size_t paced_moves = 0;
  std::size_t stopped_clocks = 0;
  std::size_t deleted_games = 0;
  std::size_t readmissions = 0;
  std::size_t hand_ins = 0;
  std::size_t lost_jobs = 0;  ///< Those that a worker had when it, or the server, was lost.
  std::size_t league_pairings = 0;
};

/// Throws if a promise is broken.
Activity simulate(unsigned seed, PlantedBug bug = PlantedBug::none);

}  // namespace ttt::test
