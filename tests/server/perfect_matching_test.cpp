// The matching leaves most pairs out of its graph, so these have cheap pairs far apart.
#include "server/tournaments/perfect_matching.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <random>

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using server::MatchingCosts;

std::int64_t cost_of_pair(const MatchingCosts& costs, std::size_t a, std::size_t b) {
  return static_cast<std::int64_t>(costs[std::max(a, b)][std::min(a, b)]);
}

/// Things come in groups of three or so that are cheap to pair within, which makes odd sets matter.
MatchingCosts clustered_costs(std::size_t size, std::mt19937& random) {
  std::vector<std::size_t> group(size);
  for (std::size_t& each : group) each = random() % (size / 3 + 1);
  MatchingCosts costs(size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < a; ++b) costs[a].push_back(random() % (group[a] == group[b] ? 10 : 1000));
  }
  return costs;
}

std::int64_t cost_of_matching(const MatchingCosts& costs) {
  const std::vector<std::size_t> partners = server::cheapest_perfect_matching(costs);
  std::int64_t total = 0;
  bool mutual = partners.size() == costs.size();
  for (std::size_t a = 0; a < partners.size(); ++a) {
    mutual = mutual && partners[a] != a && partners.at(partners[a]) == a;
    if (a < partners[a]) total += cost_of_pair(costs, a, partners[a]);
  }
  REQUIRE(mutual);
  return total;
}

/// The least that it costs to pair those whose bits are set.
std::int64_t least_cost(const MatchingCosts& costs, unsigned left, std::map<unsigned, std::int64_t>& known) {
  if (left == 0) return 0;
  if (const auto found = known.find(left); found != known.end()) return found->second;
  const auto a = static_cast<std::size_t>(std::countr_zero(left));
  std::int64_t least = INT64_MAX;
  for (std::size_t b = a + 1; b < costs.size(); ++b) {
    if ((left & (1U << b)) != 0)
      least = std::min(least, cost_of_pair(costs, a, b) + least_cost(costs, left - (1U << a) - (1U << b), known));
  }
  return known[left] = least;
}

}  // namespace

TEST_CASE("no perfect matching is cheaper than the one found") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const std::size_t size = seed < 8 ? 2 * seed : 18;
    const MatchingCosts costs = clustered_costs(size, random);
    std::map<unsigned, std::int64_t> known;
    REQUIRE(cost_of_matching(costs) == least_cost(costs, (1U << size) - 1, known));
  }
}

TEST_CASE("the cost of a large matching does not depend on how things are numbered") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const MatchingCosts costs = clustered_costs(80, random);
    std::vector<std::size_t> old_number(costs.size());
    std::iota(old_number.begin(), old_number.end(), 0);
    std::ranges::shuffle(old_number, random);
    MatchingCosts renumbered = costs;
    for (std::size_t a = 0; a < costs.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) renumbered[a][b] = cost_of_pair(costs, old_number[a], old_number[b]);
    }
    REQUIRE(cost_of_matching(renumbered) == cost_of_matching(costs));
  }
}

}  // namespace ttt::test
