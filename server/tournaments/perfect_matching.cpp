// Finds the cheapest perfect matching with LEMON. The complete graph of a large field is slow, so it begins with the
// pairs of near neighbours. LEMON's dual solution then either proves that no pair left out could do better, or shows
// which might; those are added, and it runs again. The result is the cheapest over all pairs.
#include "server/tournaments/perfect_matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace ttt::server {
namespace {

using Graph = lemon::SmartGraph;
using Weights = Graph::EdgeMap<MatchingCost>;
using Solver = lemon::MaxWeightedPerfectMatching<Graph, Weights>;
using Candidate = std::pair<std::size_t, std::size_t>;  ///< Two that may be paired, the higher number first.

static_assert(std::numeric_limits<MatchingCost>::is_integer, "LEMON asks this, and for the largest value");

constexpr std::size_t first_neighbours = 12;
/// The most pairs that a node gains at once with earlier nodes, and again with later ones. Without the second limit all
/// would pick the same few, and it would take many more runs.
constexpr std::size_t added_at_once = 8;

Graph::Node node_of(std::size_t number) { return Graph::nodeFromId(static_cast<int>(number)); }
std::size_t number_of(Graph::Node node) { return static_cast<std::size_t>(Graph::id(node)); }

/// The blossoms of a dual solution: sets of nodes, each with a value. Two are either apart, or one is inside the other.
class Blossoms {
 public:
  Blossoms(const Solver& solver, std::size_t nodes) : innermost_(nodes) {
    std::vector<int> largest_first(static_cast<std::size_t>(solver.blossomNum()));
    std::iota(largest_first.begin(), largest_first.end(), 0);
    std::sort(largest_first.begin(), largest_first.end(),
              [&](int a, int b) { return solver.blossomSize(a) > solver.blossomSize(b); });
    for (const int blossom : largest_first) {
      Solver::BlossomIt member(solver, blossom);
      blossoms_.push_back({innermost_[number_of(member)], solver.blossomValue(blossom)});
      for (; member != lemon::INVALID; ++member) innermost_[number_of(member)] = blossoms_.size() - 1;
    }
  }

  /// For each node before `node`, the total value of the blossoms that hold both.
  std::vector<MatchingCost> shared_with(std::size_t node) const {
    std::vector<MatchingCost> by_blossom(blossoms_.size());
    for (std::size_t each = innermost_[node]; each != 0; each = blossoms_[each].parent)
      by_blossom[each] = blossoms_[each].value;
    for (std::size_t each = 1; each < blossoms_.size(); ++each) by_blossom[each] += by_blossom[blossoms_[each].parent];
    std::vector<MatchingCost> by_node(node);
    for (std::size_t other = 0; other < node; ++other) by_node[other] = by_blossom[innermost_[other]];
    return by_node;
  }

 private:
  struct Blossom {
    std::size_t parent = 0;
    MatchingCost value = 0;
  };

  std::vector<Blossom> blossoms_{Blossom{}};  ///< Each comes after its parent. The first holds every node.
  std::vector<std::size_t> innermost_;
};

/// Some of the pairs whose slack is negative. With none, the solver's matching is the cheapest of all.
std::vector<Candidate> promising_pairs(const Solver& solver, const MatchingCosts& costs) {
  const Blossoms blossoms(solver, costs.size());
  std::vector<MatchingCost> values;
  for (std::size_t node = 0; node < costs.size(); ++node) values.push_back(solver.nodeValue(node_of(node)));

  std::vector<Candidate> promising;
  std::vector<std::size_t> times_picked(costs.size());
  for (std::size_t a = 0; a < costs.size(); ++a) {
    const std::vector<MatchingCost> shared = blossoms.shared_with(a);
    std::vector<std::pair<MatchingCost, std::size_t>> by_slack;
    for (std::size_t b = 0; b < a; ++b) {
      const MatchingCost slack = values[a] + values[b] + shared[b] + (Solver::dualScale * costs[a][b]);
      if (slack < 0 && times_picked[b] < added_at_once) by_slack.emplace_back(slack, b);
    }
    const auto end = by_slack.begin() + static_cast<std::ptrdiff_t>(std::min(added_at_once, by_slack.size()));
    std::partial_sort(by_slack.begin(), end, by_slack.end());
    for (auto each = by_slack.begin(); each != end; ++each) {
      promising.emplace_back(a, each->second);
      ++times_picked[each->second];
    }
  }
  return promising;
}

}  // namespace

std::vector<std::size_t> cheapest_perfect_matching(const MatchingCosts& costs) {
  if (costs.empty()) return {};
  Graph graph;
  Weights weights(graph);
  // These hold 1-0, 3-2 and so on, so there is always a perfect matching.
  std::vector<Candidate> to_add;
  for (std::size_t a = 0; a < costs.size(); ++a) {
    graph.addNode();
    for (std::size_t b = a - std::min(a, first_neighbours); b < a; ++b) to_add.emplace_back(a, b);
  }

  std::vector<std::size_t> partners(costs.size());
  while (!to_add.empty()) {
    for (const auto& [a, b] : to_add) weights.set(graph.addEdge(node_of(a), node_of(b)), -costs[a][b]);
    Solver solver(graph, weights);
    solver.run();
    for (std::size_t node = 0; node < costs.size(); ++node) partners[node] = number_of(solver.mate(node_of(node)));
    to_add = promising_pairs(solver, costs);
  }
  return partners;
}

}  // namespace ttt::server
