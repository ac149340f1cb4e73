// Splits things into pairs at the least total cost. Its source is compiled as C++17, so this header must be that too.
#pragma once

#include <cstddef>
#include <vector>

namespace ttt::server {

__extension__ using MatchingCost = __int128;

/// No way of pairing everything may cost more than this, which leaves room for the sums that the search makes.
inline constexpr MatchingCost largest_matching_cost = MatchingCost{1} << 120;

/// `costs[a][b]`, for each `b < a`, is what it costs to pair those two, and is not negative.
using MatchingCosts = std::vector<std::vector<MatchingCost>>;

/// The partner of each of an even number of things. It is quickest when good partners have numbers close together.
std::vector<std::size_t> cheapest_perfect_matching(const MatchingCosts& costs);

}  // namespace ttt::server
