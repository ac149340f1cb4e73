// Counts how often each address does one thing, against a rate.
#pragma once

#include <string>
#include <unordered_map>

#include "common/game/types.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::server {

class Pacer {
 public:
  explicit Pacer(limits::Rate rate) : rate_(rate) {}

  bool used_up(const std::string& address, Instant now) const;

  /// Counts it once. False if the address had used up its rate; no debt is kept, so it is soon forgiven.
  bool take(const std::string& address, Instant now);

 private:
  limits::Rate rate_;
  std::unordered_map<std::string, Instant> full_at_;  ///< When each address has its whole burst again.
  std::size_t sweep_at_size_ = 0;
};

}  // namespace ttt::server
