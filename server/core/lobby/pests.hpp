// Who may not challenge whom for now: after a decline, or after several challenges that led to no game.
#pragma once

#include <deque>
#include <map>

#include "common/protocol/limits.hpp"
#include "server/records/records.hpp"

namespace ttt::server {

class Pests {
 public:
  struct Pair {
    PlayerId challenger = 0;
    PlayerId challenged = 0;
    auto operator<=>(const Pair&) const = default;
  };

  explicit Pests(const Instant& now) : now_(now) {}

  bool is_silenced(Pair pair) {
    forget_old_counts();
    const auto found = counts_.find(pair);
    return found != counts_.end() && found->second.challenges >= limits::unanswered_challenges;
  }
  void count_challenge(Pair pair) { add(pair, 1); }
  void silence(Pair pair) { add(pair, limits::unanswered_challenges); }
  void pardon(Pair pair) { counts_.erase(pair); }

 private:
  struct Count {
    int challenges = 0;
    Instant until;
  };

  void add(Pair pair, int challenges) {
    Count& count = counts_[pair];
    count = {count.challenges + challenges, now_ + limits::silence_time};
    expiries_.emplace_back(count.until, pair);
  }

  void forget_old_counts() {
    while (!expiries_.empty() &&
           (expiries_.front().first <= now_ || expiries_.size() > limits::remembered_challenges)) {
      const auto [until, pair] = expiries_.front();
      expiries_.pop_front();
      if (const auto found = counts_.find(pair); found != counts_.end() && found->second.until == until)
        counts_.erase(found);
    }
  }

  const Instant& now_;
  std::map<Pair, Count> counts_;
  std::deque<std::pair<Instant, Pair>> expiries_;  ///< Earliest first.
};

}  // namespace ttt::server
