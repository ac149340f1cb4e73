// POST /sign-in: the admin key, for the ticket in the teacher's sign-in link.
#pragma once

#include <string>

#include "common/protocol/limits.hpp"
#include "server/http/web_message.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {

struct Site;

/// The secret in the teacher's sign-in link. It can be used once, within a few minutes.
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

struct SignInLink {
  std::string address;           ///< HOST:PORT. No page from another may use the ticket.
  std::string where_the_key_is;  ///< A sentence for someone on this machine whose ticket is refused.
  SignInTicket ticket{SignInTicket::Clock::now()};

  std::string url() const { return "http://" + address + "/#/ticket/" + ticket.secret(); }
};

WebResponse post_sign_in(const Site& site, const WebRequest& request);

}  // namespace ttt::server
