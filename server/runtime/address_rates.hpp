// Counts how often each address does one thing, against a rate.
#pragma once

#include <string>
#include <unordered_map>

#include "common/game/types.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::server {

class AddressRates {
 public:
  explicit AddressRates(limits::Rate rate) : rate_(rate) {}

  bool used_up(const std::string& address, Instant now) const;

  /// Counts one more for the address. If it has used up its rate, nothing is counted and the result is false.
  bool take(const std::string& address, Instant now);

 private:
  limits::Rate rate_;
  std::unordered_map<std::string, Instant> full_at_;  ///< When each address has its whole burst again.
  std::size_t sweep_at_size_ = 0;
};

}  // namespace ttt::server
