// The channel to a server. It signs in, and whenever the connection is lost it connects and signs in again.
#pragma once

#include <deque>

#include "client/session/channel.hpp"
#include "client/session/link.hpp"
#include "client/session/server_error.hpp"
#include "client/session/token_file.hpp"

namespace ttt::client {

struct Login {
  Address server;
  std::string ca_file;
  std::optional<std::string> name;  ///< Without one: the first free of `default_name`, with -2, -3 and so on.
  std::string default_name;
  std::optional<std::string> code;      ///< A class member's code, in place of a name. It is never stored.
  std::optional<std::string> transfer;  ///< A code that brings a player from another device, in place of a name.
  bool as_bot = false;
  std::optional<std::string> seat_ticket;  ///< From a worker's job, in place of all else.
  std::optional<std::string> password;
  std::optional<std::string> admin_key;
  bool guest = false;
  Millis retry_for = std::chrono::minutes(10);
};

class Remote final : public Channel {
 public:
  /// Connects and says hello. Throws LinkError or ServerError. Each `welcome`, this first one too, comes out of
  /// `receive`.
  explicit Remote(Login login);

  /// While the connection is down the request is dropped. The next `welcome` is the time to send it again.
  void send(const Request& request) override;
  Incoming receive(const Wait& wait) override;
  void sign_out() override;

  /// For commands that report: sends a request and returns its answer. Throws ServerError if that is an error.
  template <class Answer>
  Answer ask(const Request& request) {
    send(request);
    while (true) {
      Message message = link_->await();
      if (const auto* answer = message.as<Answer>()) return *answer;
      if (const auto* refused = message.as<message::Refused>()) throw ServerError(*refused, request);
    }
  }

  const std::string& name() const { return name_; }
  /// The welcome of the latest connection.
  const message::Welcome& welcome() const { return welcome_; }
  /// Whether a transfer put aside another player of the same name, whom this computer had.
  bool displaced_a_namesake() const { return displaced_a_namesake_; }

 private:
  void greet();
  void greet_by_transfer();
  void greet_under_a_free_name();
  void take_name(const std::string& name);
  Incoming read(const Wait& wait);
  Incoming reconnect(const Wait& wait);

  Login login_;
  std::string name_;
  std::optional<TokenFile> token_;
  std::vector<TokenFile> former_tokens_;  ///< Of the names from before a renaming, kept locked.
  message::Welcome welcome_;
  std::unique_ptr<Link> link_;
  std::deque<Incoming> ready_;
  Instant lost_at_;
  Instant retry_at_;
  Millis backoff_{};
  bool displaced_a_namesake_ = false;
  bool told_of_certificate_ = false;
};

}  // namespace ttt::client
