#include "server/runtime/address_rates.hpp"

#include <algorithm>

namespace ttt::server {

bool AddressRates::used_up(const std::string& address, Instant now) const {
  const auto found = full_at_.find(address);
  return found != full_at_.end() && found->second - now > rate_.interval * (rate_.burst - 1);
}

bool AddressRates::take(const std::string& address, Instant now) {
  if (used_up(address, now)) return false;
  if (full_at_.size() >= sweep_at_size_) {
    std::erase_if(full_at_, [now](const auto& entry) { return entry.second <= now; });
    sweep_at_size_ = 64 + (2 * full_at_.size());
  }
  Instant& full_at = full_at_.try_emplace(address, now).first->second;
  full_at = std::max(full_at, now) + rate_.interval;
  return true;
}

}  // namespace ttt::server
