// Writes are most of what a move costs. So on a busy server, a player whose opponent replied at once last time is not
// sent their own move yet: it waits briefly for the reply, and one write carries both.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "server/runtime/outbox.hpp"

namespace ttt::server {

class DelayedStates {
 public:
  /// Real time, and not the hub's, because a player also notices the time that the server waits for its disk.
  using Time = std::chrono::steady_clock::time_point;

  static constexpr Millis longest_delay{20};
  static constexpr std::uint64_t moves_in_a_busy_batch = 4;

  /// A player's wait for their turn.
  struct Wait {
    Time since;
    bool is_waiting = false;
    bool last_was_short = false;
  };

  void begin_batch(std::uint64_t moves, Time now) {
    now_ = now;
    if (moves >= moves_in_a_busy_batch) busy_until_ = now + longest_delay;
  }

  /// Call this when the player is told that it is their turn.
  void end_wait(Wait& wait) const {
    if (std::exchange(wait.is_waiting, false)) wait.last_was_short = !is_overdue(wait);
  }

  /// Call this for a state in which it is not the player's turn. Returns whether sending it may be delayed.
  bool delay(ConnectionId connection, Wait& wait) {
    if (!std::exchange(wait.is_waiting, true)) wait.since = now_;
    // A second state, with no turn in between, does not make the wait longer.
    if (now_ >= busy_until_ || !wait.last_was_short || wait.since != now_) return false;
    delayed_.push_back({now_ + longest_delay, connection});
    return true;
  }

  /// The next connection that was delayed long enough ago. It may have had its reply since, and even another delay.
  std::optional<ConnectionId> take_due() {
    if (delayed_.empty() || delayed_.front().until > now_) return std::nullopt;
    const ConnectionId connection = delayed_.front().connection;
    delayed_.pop_front();
    return connection;
  }
  bool is_overdue(const Wait& wait) const { return now_ >= wait.since + longest_delay; }

  std::optional<Time> next_due() const {
    return delayed_.empty() ? std::nullopt : std::optional(delayed_.front().until);
  }

 private:
  struct Delayed {
    Time until;
    ConnectionId connection;
  };

  Time now_;
  Time busy_until_;
  std::deque<Delayed> delayed_;
};

}  // namespace ttt::server
