// Drives the hub: reads the input that is ready, lets each kind of work have a slice of time, commits once, and sends.
#pragma once

#include <algorithm>
#include <array>
#include <deque>

#include "server/net/asio.hpp"
#include "server/net/histogram.hpp"
#include "server/net/sender.hpp"
#include "server/net/worker_pool.hpp"

namespace ttt::server {

class Loop {
 public:
  Loop(asio::io_context& io, Settings settings, Storage& storage);

  /// Returns after `stop`. Throws if the store fails, having sent nothing that was not stored.
  void run(const std::function<void()>& after_each_batch);
  void stop() { stopping_ = true; }

  /// Gives a connection a session, and starts it reading. With a `refusal`, the client is told that and nothing else.
  void attach(const std::shared_ptr<Connection>& connection, std::string address, const Problem& refusal);

  // A connection reports what it has read with these two, and then asks to be flushed.
  void receive(Connection& connection, std::string_view line);
  void end_input(Connection& connection, const Problem& why = std::nullopt);
  void flush_soon(Connection& connection) { sender_.flush_soon(connection); }
  void disconnect(Connection& connection) { sender_.disconnect(connection); }

  /// Runs work that a client causes outside the hub, such as a TLS handshake, in its turn, so that it delays no move.
  void when_free(std::function<void()> task) { tasks_.push_back(std::move(task)); }
  /// Runs a task on the loop's thread. It is the only method that another thread may call.
  void post(std::function<void()> task);

  Jobs& jobs() { return hub_.jobs(); }
  Admission& admission() { return hub_.admission(clock_.now()); }

  Hub& hub() { return hub_; }
  const Hub& hub() const { return hub_; }
  const Histogram& commit_times() const { return commit_times_; }
  /// A move that just misses a batch waits for as long as that batch takes.
  const Histogram& batch_times() const { return batch_times_; }

 private:
  void wait_for_input();
  void read_input(Nanos slice);
  void commit_and_send();
  WorkerPool& pool_for(const Ticket& ticket) { return *pools_.at(static_cast<std::size_t>(ticket.lane)); }
  /// The shorter of the last two, because one commit may be slow on a fast disk, as when it empties the journal.
  Nanos usual_commit_time() const { return std::ranges::min(last_commit_times_); }

  asio::io_context& io_;
  FairClock clock_;
  Hub hub_;
  Sender sender_{hub_, clock_};
  Instant read_until_;  ///< All the input that had arrived by then has been read.
  Millis lag_{};        ///< How long what is being read now may have waited for the server.
  std::deque<std::function<void()>> finished_jobs_;  ///< Each tells the hub of one.
  std::deque<std::function<void()>> tasks_;
  std::uint64_t moves_sent_ = 0;
  std::array<Nanos, 2> last_commit_times_{};
  bool stopping_ = false;
  Histogram commit_times_;
  Histogram batch_times_;
  std::array<RateLimitedLog, Notice::kinds> notices_;
  std::array<std::optional<WorkerPool>, lane_count> pools_;
};

}  // namespace ttt::server
