// Shares out one thread's time. Whoever has used the least of it goes next, so a greedy user waits and a light one
// does not. It is fair queueing, on a clock of its own that counts the time that each user is owed.
#pragma once

#include <algorithm>
#include <chrono>

namespace ttt::server {

using Nanos = std::chrono::nanoseconds;

class FairShare {
 public:
  /// What one user has had.
  struct Account {
    Nanos paid_until{};
    Nanos last_cost{};
  };

  /// The user's place in the queue: when their next piece of work should end, if it is like their last. Lowest first.
  Nanos place_for(Account& account) const {
    account.paid_until = std::max(account.paid_until, now_);  // Time that went unused is not saved up.
    return account.paid_until + std::max(account.last_cost, light_work);
  }

  bool is_settled(const Account& account) const { return account.paid_until <= now_; }

  void charge(Account& account, Nanos cost, std::size_t others_waiting) {
    // It always moves, or a stream of newcomers would keep everyone else waiting for ever.
    now_ = std::max(now_ + (cost / static_cast<Nanos::rep>(2 * (others_waiting + 1))), account.paid_until);
    account.paid_until += cost;
    account.last_cost = cost;
    latest_paid_until_ = std::max(latest_paid_until_, account.paid_until);
    if (others_waiting == 0) now_ = latest_paid_until_;  // Everyone has been served, so nothing is owed.
  }

 private:
  /// All that is quicker than this is done in the order it came.
  static constexpr Nanos light_work = std::chrono::microseconds(200);

  Nanos now_{};
  Nanos latest_paid_until_{};
};

}  // namespace ttt::server
