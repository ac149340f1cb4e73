#include "server/runtime/connection_limiter.hpp"

#include "common/protocol/limits.hpp"

namespace ttt::server {

Checked<ConnectionLimiter::Pass> ConnectionLimiter::admit(const std::string& address) {
  if (open_ >= most_) {
    return limit_error(ErrorCause::server_full, most_,
                       "The server is at its limit of {} connections. Try again later.");
  }
  if (!address.empty() && by_address_.contains(address) && by_address_.at(address) >= most_an_address_) {
    return limit_error(ErrorCause::address_full, most_an_address_,
                       "Your address is at its limit of {} connections. Close some first.");
  }
  ++open_;
  ++by_address_[address];
  Pass pass;
  pass.limiter_ = {this, Pass::Release{address}};
  return pass;
}

Error too_slow_to_greet() {
  return limit_error(ErrorCause::hello_timeout, limits::hello_time.count(),
                     R"(Say "hello" within {} s of connecting.)");
}

Problem ConnectionLimiter::Pass::move_to(const std::string& address) {
  ConnectionLimiter& limiter = *limiter_;
  limiter_.reset();
  auto pass = limiter.admit(address);
  if (!pass) return pass.error();
  *this = std::move(*pass);
  return std::nullopt;
}

void ConnectionLimiter::Pass::Release::operator()(ConnectionLimiter* limiter) const {
  --limiter->open_;
  if (--limiter->by_address_.at(address) == 0) limiter->by_address_.erase(address);
}

}  // namespace ttt::server
