#include "server/runtime/connection_limiter.hpp"

#include "common/protocol/limits.hpp"

namespace ttt::server {

Checked<ConnectionLimiter::Pass> ConnectionLimiter::admit(const std::string& address) {
  if (open_ >= most_) {
    return limit_error(ErrorCause::server_full, most_,
                       "The server is at its limit of {} connections. Try again later.");
  }
  if (const auto count = by_address_.find(address);
      !address.empty() && count != by_address_.end() && count->second >= most_an_address_) {
    return limit_error(ErrorCause::address_full, most_an_address_,
                       "Your address is at its limit of {} connections. Close some first.");
  }
  ++open_;
  ++by_address_[address];
  Pass pass;
  pass.limiter_ = this;
  pass.address_ = address;
  return pass;
}

Error too_slow_to_greet() {
  return limit_error(ErrorCause::hello_timeout, limits::hello_time.count(),
                     R"(Say "hello" within {} s of connecting.)");
}

Problem ConnectionLimiter::Pass::move_to(const std::string& address) {
  ConnectionLimiter& limiter = *limiter_;
  *this = Pass();
  auto pass = limiter.admit(address);
  if (!pass) return pass.error();
  *this = std::move(*pass);
  return std::nullopt;
}

ConnectionLimiter::Pass::~Pass() {
  if (limiter_ == nullptr) return;
  --limiter_->open_;
  const auto count = limiter_->by_address_.find(address_);
  if (--count->second == 0) limiter_->by_address_.erase(count);
}

}  // namespace ttt::server
