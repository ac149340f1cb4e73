// The hub's clock. It stands still while the server is stalled, so that a stall costs no player any time.
#pragma once

#include <algorithm>
#include <chrono>

#include "server/runtime/context.hpp"

namespace ttt::server {

class FairClock {
 public:
  using RealTime = std::chrono::steady_clock::time_point;

  /// The longest that the loop sleeps. Without a limit, a frozen process could not be told from an idle one.
  static constexpr Millis longest_sleep{50};

  explicit FairClock(RealTime start = std::chrono::steady_clock::now()) : last_read_(start) {}

  /// Says that the loop may sleep this long before it next reads the clock.
  void allow(Millis sleep) { allowed_ = sleep + slack; }

  Now now() {
    const auto wall = std::chrono::system_clock::now().time_since_epoch();
    return {read(std::chrono::steady_clock::now()), std::chrono::floor<Millis>(wall).count()};
  }

  Instant read(RealTime real) {
    const Nanos passed = std::min<Nanos>(real - last_read_, allowed_);
    elapsed_ += passed;
    excess_waiting_ = std::max(Nanos{}, excess_waiting_ - passed);
    last_read_ = real;
    allowed_ = slack;
    return Instant(std::chrono::floor<Millis>(elapsed_));
  }

  /// Leaves a wait for the disk out of the time. If the server has long done little but wait, a part of each wait does
  /// count, because otherwise no player would ever run out of time.
  void skip_disk_wait(RealTime from, RealTime until) {
    read(from);
    const Nanos wait = until - from;
    if (excess_waiting_ >= steady_waiting) elapsed_ += std::min<Nanos>(wait / 2, most_of_one_wait);
    excess_waiting_ = std::min<Nanos>(excess_waiting_ + std::min<Nanos>(wait, longest_steady_wait), 2 * steady_waiting);
    last_read_ = until;
  }

 private:
  static constexpr Millis slack{20};
  static constexpr Millis steady_waiting{10'000};
  /// No wait adds more than this to `excess_waiting_`, so one long stall does not count as steady waiting.
  static constexpr Millis longest_steady_wait{1'000};
  static constexpr Millis most_of_one_wait = longest_steady_wait / 2;

  RealTime last_read_;
  Nanos elapsed_{};
  /// How much longer the server has lately waited for the disk than it has done anything else.
  Nanos excess_waiting_{};
  Millis allowed_ = slack;
};

}  // namespace ttt::server
