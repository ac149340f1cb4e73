// Counts how often each address does one thing, against a rate.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "common/game/types.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::server {

class AddressRates {
 public:
  explicit AddressRates(limits::Rate rate) : rate_(rate) {}

  bool used_up(const std::string& address, Instant now) const {
    const auto found = full_at_.find(address);
    return found != full_at_.end() && found->second - now > rate_.interval * (rate_.burst - 1);
  }

  /// Counts one more for the address. If it has used up its rate, nothing is counted and the result is false.
  bool take(const std::string& address, Instant now) {
    if (used_up(address, now)) return false;
    if (full_at_.size() >= sweep_at_size_) {
      std::erase_if(full_at_, [now](const auto& entry) { return entry.second <= now; });
      sweep_at_size_ = 64 + (2 * full_at_.size());
    }
    Instant& full_at = full_at_.try_emplace(address, now).first->second;
    full_at = std::max(full_at, now) + rate_.interval;
    return true;
  }

 private:
  limits::Rate rate_;
  std::unordered_map<std::string, Instant> full_at_;  ///< When each address has its whole burst again.
  std::size_t sweep_at_size_ = 0;
};

}  // namespace ttt::server
