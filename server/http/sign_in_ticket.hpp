// The secret in the teacher's sign-in link, which is good once, for a few minutes.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "common/protocol/limits.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {

class SignInTicket {
 public:
  using Clock = std::chrono::steady_clock;

  explicit SignInTicket(Clock::time_point now) : expiry_(now + limits::ticket_time) {}

  const std::string& secret() const { return secret_; }

  /// A wrong guess changes nothing.
  bool redeem(std::string_view given, Clock::time_point now) {
    if (used_ || now >= expiry_ || !same_secret(given, secret_)) return false;
    used_ = true;
    return true;
  }

 private:
  std::string secret_ = random_secret();
  Clock::time_point expiry_;
  bool used_ = false;
};

}  // namespace ttt::server
