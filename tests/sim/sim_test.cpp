// TTT_SIM_SEEDS=N runs seeds 1 to N, and TTT_SIM_SEED=S replays one. With both, it runs N seeds from S on.
#include <cstdlib>

#include "tests/sim/ledger.hpp"
#include "tests/sim/world.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

unsigned setting(const char* name, unsigned otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? static_cast<unsigned>(std::stoul(value)) : otherwise;
}

}  // namespace

TEST_CASE("no move is lost or doubled, whatever the network and the disk do") {
  const unsigned first = setting("TTT_SIM_SEED", 1);
  const unsigned last = first + setting("TTT_SIM_SEEDS", setting("TTT_SIM_SEED", 0) == 0 ? 50 : 1) - 1;
  Activity total;
  for (unsigned seed = first; seed <= last; ++seed) {
    INFO("replay with TTT_SIM_SEED=" << seed << " build/bin/sim-tests");
    Activity activity;
    REQUIRE_NOTHROW(activity = simulate(seed));
    total.positions += activity.positions;
    total.greedy_requests += activity.greedy_requests;
    total.crashes += activity.crashes;
    total.power_cuts += activity.power_cuts;
    total.tournament_games += activity.tournament_games;
    total.rated_games += activity.rated_games;
    total.repeated_openings += activity.repeated_openings;
    total.paced_moves += activity.paced_moves;
    total.stopped_clocks += activity.stopped_clocks;
    total.deleted_games += activity.deleted_games;
    total.readmissions += activity.readmissions;
    total.hand_ins += activity.hand_ins;
    total.lost_jobs += activity.lost_jobs;
    total.league_pairings += activity.league_pairings;
  }
  // A world in which nothing happens would pass every check.
  CHECK(total.positions >= 50 * std::size_t{last - first});
  CHECK(total.greedy_requests >= 50 * std::size_t{last - first});
  CHECK(total.crashes >= last - first);
  CHECK(total.power_cuts >= last - first);
  CHECK(total.tournament_games >= 2 * std::size_t{last - first});
  CHECK(total.rated_games >= (last - first) / 2);
  CHECK(total.repeated_openings >= (last - first) / 20);
  CHECK(total.paced_moves >= last - first);
  CHECK(total.stopped_clocks >= last - first);
  CHECK(total.deleted_games >= (last - first) / 4);
  CHECK(total.readmissions >= (last - first) / 4);
  CHECK(total.hand_ins >= last - first);
  CHECK(total.lost_jobs >= (last - first) / 2);
  CHECK(total.league_pairings >= last - first);
}

TEST_CASE("a seed gives the same world every time") { CHECK(simulate(7).positions == simulate(7).positions); }

TEST_CASE("the simulation catches a planted bug") {
  const PlantedBug bug = GENERATE(PlantedBug::tell_before_storing, PlantedBug::store_moves_twice,
                                  PlantedBug::read_stale_history, PlantedBug::lose_a_rated_game);
  const auto try_seeds = [bug] {
    for (unsigned seed = 1; seed <= 20; ++seed) simulate(seed, bug);
  };
  CHECK_THROWS(try_seeds());
}

TEST_CASE("the simulation notices a store that does not sync, a move that comes before the pace, and a leak") {
  const auto first_violation = [](PlantedBug bug) -> std::string {
    try {
      for (unsigned seed = 1; seed <= 20; ++seed) simulate(seed, bug);
      return "none";
    } catch (const Violation& violation) {
      return violation.what();
    }
  };
  CHECK_HAS(first_violation(PlantedBug::tell_before_syncing), "that was told is lost");
  CHECK_HAS(first_violation(PlantedBug::move_too_soon), "sooner than the pace");
  CHECK_HAS(first_violation(PlantedBug::trust_an_outsider), "read a member's name");
}

}  // namespace ttt::test
