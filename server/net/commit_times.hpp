// How long commits have taken, as a histogram.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

namespace ttt::server {

struct CommitTimes {
  /// The upper ends of the buckets, in seconds. One more bucket takes all that is slower.
  static constexpr std::array bounds{0.00005, 0.0002, 0.001, 0.005, 0.02, 0.1, 1.0};

  void add(std::chrono::duration<double> time) {
    ++counts[static_cast<std::size_t>(std::ranges::lower_bound(bounds, time.count()) - bounds.begin())];
    seconds += time.count();
  }

  std::array<std::uint64_t, bounds.size() + 1> counts{};
  double seconds = 0;
};

}  // namespace ttt::server
