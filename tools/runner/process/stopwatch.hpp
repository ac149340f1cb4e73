// A bot's thinking time, which stands still while this process does, as after Ctrl-Z or with the lid closed.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/runner/process/process.hpp"

namespace ttt::tools {

class Stopwatch {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Stopwatch(Clock::time_point start = Clock::now()) : last_read_(start) {}

  /// It must be read all the while, as a wait's condition is, since a long gap is what shows a stall.
  std::chrono::milliseconds read(Clock::time_point now = Clock::now()) {
    const Clock::duration gap = now - std::exchange(last_read_, now);
    if (gap <= longest_gap) elapsed_ += gap;
    return std::chrono::floor<std::chrono::milliseconds>(elapsed_);
  }

 private:
  static constexpr auto longest_gap = 3 * os::longest_sleep;

  Clock::time_point last_read_;
  Clock::duration elapsed_{};
};

/// How much of `elapsed` a program spent waiting for a core. One thread's wait is excused almost whole, since a worker
/// may get as little as a seventieth of a busy core. Many threads can keep each other waiting at little cost, so their
/// sum has a lower ceiling. Thus no program can hold its clock still.
inline std::chrono::nanoseconds excused_waiting(std::chrono::nanoseconds elapsed, const os::ProcessorUse& before,
                                                const os::ProcessorUse& after) {
  // Where the system does not say, the program has the benefit of the doubt.
  if (before.waiting.empty() || after.waiting.empty()) return elapsed * 3 / 4;
  std::chrono::nanoseconds sum{};
  std::chrono::nanoseconds longest{};
  for (const auto& [thread, total] : after.waiting) {
    const auto waited = before.waiting.contains(thread) ? total - before.waiting.at(thread) : total;
    sum += waited;
    longest = std::max(longest, waited);
  }
  return std::max(std::min(longest, elapsed * 99 / 100),
                  std::min(sum, (elapsed * 3 / 4) + std::chrono::milliseconds(2500)));
}

/// What a move that lasted `elapsed` would have taken with a core to itself. A program's threads may wait for one
/// another, so it is never less than the time that they ran.
inline std::chrono::milliseconds on_an_idle_machine(std::chrono::milliseconds elapsed, const os::ProcessorUse& before,
                                                    const os::ProcessorUse& after) {
  using std::chrono::milliseconds;
  const auto own = std::max(after.running - before.running, elapsed - excused_waiting(elapsed, before, after));
  return std::clamp(std::chrono::floor<milliseconds>(own), milliseconds(0), elapsed);
}

}  // namespace ttt::tools
