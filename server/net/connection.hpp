// A client as the loop sees it, whatever carries its messages.
#pragma once

#include <list>
#include <memory>
#include <string_view>

#include "common/protocol/limits.hpp"
#include "server/net/delayed_states.hpp"
#include "server/net/stream.hpp"
#include "server/runtime/connection_limiter.hpp"
#include "server/runtime/outbox.hpp"

namespace ttt::server {

inline Error line_too_long() {
  return limit_error(ErrorCause::too_long, limits::line_bytes, "A message may be at most {} bytes long.");
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(ConnectionLimiter::Pass pass) : pass_(std::move(pass)) {}
  virtual ~Connection() = default;

  /// Adds one message, given in two parts, to what is to be sent.
  virtual void queue(std::string_view body, std::string_view ending) = 0;

  /// Starts to send what is queued, and starts one read if it `may_read`. When either is over, the connection asks to
  /// be flushed again. So each client gets one read in its turn, and none can hold up the others.
  virtual void flush(bool may_read) = 0;

  /// Bytes that are queued and that the kernel has not taken yet.
  virtual std::size_t unsent() const = 0;

  virtual Stream& stream() = 0;
  ConnectionId id() const { return id_; }

 protected:
  /// Whether the hub has ended the session. The connection then sends what is left, and discards its input.
  bool closing() const { return closing_ && held_.empty(); }

 private:
  friend class Sender;

  /// A message that is not queued yet. Its body may be shared with other readers.
  struct Held {
    std::shared_ptr<const std::string> body;
    std::string ending;
  };

  ConnectionLimiter::Pass pass_;
  ConnectionId id_ = ConnectionId::none;
  std::list<Held> held_;
  std::size_t held_bytes_ = 0;
  std::size_t unread_ = 0;  ///< Bytes that were held or unsent when they were last counted.
  std::uint64_t writes_seen_ = 0;
  Instant last_read_at_;  ///< When the client last read. It is kept up only while the client is behind.
  DelayedStates::Wait wait_for_turn_;
  bool awaiting_flush_ = false;
  bool has_own_state_ = false;  ///< A state of the client's own game is queued, and not flushed yet.
  bool closing_ = false;
};

}  // namespace ttt::server
