// A channel is what a player or a bot talks to: a server, or a game on this machine that behaves like one.
#pragma once

#include <string>
#include <variant>

#include "common/os/event_loop.hpp"
#include "common/protocol/messages.hpp"

namespace ttt::client {

inline Instant now() { return std::chrono::floor<Millis>(std::chrono::steady_clock::now()); }

/// A line for the user about the channel itself, such as that the connection was lost.
struct Notice {
  std::string text;
};

/// It is empty if the wait ended before anything arrived.
using Incoming = std::variant<std::monostate, Message, Notice>;

/// What ends a wait before a message arrives. An interrupt always does.
struct Wait {
  os::Condition has_input = [] { return false; };
  os::Timeout timeout;

  /// The same wait, but no longer than `limit`.
  Wait at_most(Millis limit) const { return {has_input, std::min(timeout.value_or(limit), limit)}; }
};

template <class T>
const T* message_in(const Incoming& incoming) {
  const Message* message = std::get_if<Message>(&incoming);
  return message != nullptr ? message->as<T>() : nullptr;
}

class Channel {
 public:
  virtual ~Channel() = default;

  virtual void send(const Request& request) = 0;

  /// Forgets all that this computer keeps about the player.
  virtual void sign_out() {}

  /// Throws std::runtime_error when the channel has failed for good.
  virtual Incoming receive(const Wait& wait) = 0;
};

}  // namespace ttt::client
