// Gets the hub's messages onto the connections, players' states first, and drops clients that do not read.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/hub/hub.hpp"
#include "server/net/connection.hpp"
#include "server/net/fair_clock.hpp"
#include "server/net/log.hpp"

namespace ttt::server {

class Sender {
 public:
  Sender(Hub& hub, FairClock& clock) : hub_(hub), clock_(clock) {}

  /// Gives the connection its id.
  void add(const std::shared_ptr<Connection>& connection);
  /// Closes the socket now, whatever is unsent, ends the session, and lets go of the connection.
  void disconnect(Connection& connection);

  /// Queues the messages of a commit, which held `moves`, and writes at once to the players of the games that changed.
  void send(const Outbox& outbox, std::uint64_t moves, Instant now);

  void flush_soon(Connection& connection);
  /// Flushes one of the connections that `send` did not write to. Returns false if none is waiting.
  bool flush_next(Instant now);
  bool has_work() const { return !to_flush_.empty(); }
  /// When `send` must next be called, even with nothing to send.
  std::optional<DelayedStates::Time> next_due() const { return delayed_.next_due(); }

  /// Drops the connections that have stopped reading, or that are too slow to close.
  void drop_overdue(Instant now);

 private:
  struct Closing {
    Instant until;
    ConnectionId connection;
  };

  void queue(Connection& connection, const Outbox& outbox, const Outbox::Delivery& delivery);
  void schedule(Connection& connection, Outbox::Urgency urgency);
  void write_to_players(Instant now);
  void flush(Connection& connection, Instant now);
  void count_unread(Connection& connection, Instant now);
  void drop_non_readers(Instant now);
  void drop(Connection& connection);
  Connection* find(ConnectionId id) const;

  Hub& hub_;
  FairClock& clock_;
  std::unordered_map<ConnectionId, std::shared_ptr<Connection>> connections_;
  std::uint64_t last_id_ = 0;
  using Connections = std::vector<std::shared_ptr<Connection>>;
  Connections to_move_;
  Connections other_players_;
  DelayedStates delayed_;
  std::deque<std::shared_ptr<Connection>> to_flush_;
  std::deque<Closing> closing_;
  /// The large messages of the present commit, by their offset in the outbox.
  std::unordered_map<std::size_t, std::shared_ptr<const std::string>> shared_bodies_;
  std::unordered_set<ConnectionId> behind_;  ///< Clients that have too much left to read.
  std::size_t all_unread_ = 0;
  Instant next_check_;
  RateLimitedLog drops_;
};

}  // namespace ttt::server
