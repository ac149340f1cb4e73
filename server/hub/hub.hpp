// The whole server but for its sockets, disk and clock: lines and the time go in, and messages come out.
// The hub decides when each request is served. parts.hpp has the parts that answer them.
#pragma once

#include <memory>
#include <string_view>

#include "common/protocol/codec.hpp"
#include "server/runtime/context.hpp"
#include "server/sign_in/admission.hpp"

namespace ttt::server {

struct Parts;

class Hub {
 public:
  /// Takes up whatever `storage` holds that is unfinished. Throws DamagedRecord if that does not hang together.
  Hub(Settings settings, Storage& storage, Now now);
  ~Hub();

  /// Guessing and churn are slowed by `address`.
  void connect(ConnectionId connection, std::string address, Now now);

  /// A move is played at once. Any other line waits for `serve_next`. `arrived` is the earliest that it may have come.
  void receive(ConnectionId connection, std::string_view line, Instant arrived, Now now);

  /// Ends a session once its requests are answered, with a last error if one is given.
  void end_input(ConnectionId connection, Now now, const Problem& why = std::nullopt);

  /// Ends a session now. Does nothing if it has ended already.
  void disconnect(ConnectionId connection, Now now);

  /// Whether to read more from a connection. It changes when one of its requests is answered.
  bool wants_input(ConnectionId connection) const;

  /// A connection that leaves too much unread is served no more until it catches up.
  void set_behind_with_reading(ConnectionId connection, bool behind);

  /// Serves one waiting request, of the party that has used the least time. False if there is none.
  bool serve_next(Now now);

  /// Fires one deadline up to `due`. False if there is none. Hand over all input that had arrived by then first.
  bool expire_next(Instant due, Now now);
  std::optional<Instant> next_deadline() const { return context_.deadlines.next(); }

  /// A job from the outbox has been run.
  void job_finished(const Ticket& ticket, Nanos took, Now now);

  /// Stores all that has changed, and only then gives out the messages about it. They last until the next commit.
  Outbox& commit();

  /// The last commit's states have been sent to the players who must move, so their clocks start now.
  void sent(Now now);

  /// Whether there are requests to serve, or anything to commit.
  bool has_work() const {
    return !context_.requests.empty() || !context_.outbox.empty() || context_.jobs.has_turns_due();
  }

  // For HTTP requests, which have no session.
  Jobs& jobs() { return context_.jobs; }
  Admission& admission(Now now);

  /// Whether there is work that no attached worker will take.
  bool needs_a_worker() const;
  /// Says why the server has no worker of its own, for the pages to show. An empty text says that all is well.
  void set_worker_trouble(std::string trouble);

  std::size_t running_games() const;
  /// The games that both players are connected to.
  std::size_t attended_games() const;
  const Tally& tally() const { return context_.tally; }

 private:
  friend struct Invariants;  // The tests' checks, in tests/support/invariants.hpp.
  bool played_at_once(Session& session, std::string_view line, Instant arrived);
  void serve_backlog(Session& session);
  Millis delay_for(Session& session, const DecodedRequest& decoded);
  void serve(Session& session, DecodedRequest decoded, Instant arrived);

  void handle_events();
  void handle(const event::AnswerDue& due);

  void refuse(Session& session, const Error& error);
  void close(Session& session);

  Context context_;
  Outbox committed_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ttt::server
