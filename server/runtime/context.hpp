// What every part of the hub shares: its settings, the time it was last told, its sessions, and where its effects go.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

#include "common/protocol/limits.hpp"
#include "server/records/lookup.hpp"
#include "server/records/storage.hpp"
#include "server/runtime/address_rates.hpp"
#include "server/runtime/deadlines.hpp"
#include "server/runtime/events.hpp"
#include "server/runtime/request_queue.hpp"

namespace ttt::server {

struct Now {
  Instant steady;
  UnixMillis wall = 0;  ///< For records. The one rule that depends on it is how long a former name counts.
};

/// How much room is left where the data file is.
enum class DiskRoom : std::uint8_t {
  enough,
  low,       ///< No new casual games.
  critical,  ///< No new players either, and a casual series stops.
};

struct Settings {
  Millis grace = limits::default_grace;
  std::optional<std::string> password;
  std::optional<std::string> admin_key;
  std::optional<std::string> worker_key;
  std::function<std::string()> new_token;
  std::function<DiskRoom()> disk_room = [] { return DiskRoom::enough; };
  /// A fine, steady time, by which requests are charged. It decides only the order in which they are served.
  std::function<Nanos()> stopwatch = [] { return Nanos{}; };
};

/// Counts since the server started.
struct Tally {
  std::uint64_t games_started = 0;
  std::uint64_t games_finished = 0;
  std::uint64_t moves = 0;
  std::uint64_t commits = 0;  ///< Those that had something to store.
  std::array<std::uint64_t, words(ErrorCode{}).size()> refusals{};
};

struct Context {
  Settings settings;
  Storage& storage;
  Now now;
  Deadlines deadlines;
  Outbox outbox;
  Jobs jobs{outbox, now.steady};
  std::deque<Event> events;
  Tally tally;
  AddressRates games_given_up{limits::games_given_up};
  std::unordered_map<ConnectionId, Session> sessions;
  RequestQueue requests;
  Instant request_arrived;  ///< When the request that is being served reached the server.

  /// Null if the connection has closed.
  Session* find_session(ConnectionId connection) { return find_in(sessions, connection); }
  const Viewer& viewer_on(ConnectionId connection) const { return sessions.at(connection).viewer; }

  /// Sends a request's answer. A handler returns the result, which says that there was no problem.
  Problem answer(const Session& session, const auto& message) {
    outbox.send(session.connection, message);
    return std::nullopt;
  }

  /// A handler does not call this: it refuses a request by returning the error.
  void send_error(ConnectionId to, const Error& error) {
    ++tally.refusals[static_cast<std::size_t>(error.code)];
    outbox.send(to, message::Refused{error});
  }

  /// The error for something that a full disk rules out. It is logged too, since only the operator can make room.
  Error disk_is_low(const std::string& refused) {
    outbox.log(Notice::Kind::disk, "the data file's disk is nearly full, so there can be no " + refused);
    return {ErrorCause::disk_full,
            "The server's disk is nearly full, so it takes no " + refused + ". Tell whoever runs it."};
  }

  void after(Millis delay, Timer& timer, std::function<void()> action) {
    timer.set(deadlines, now.steady + delay, std::move(action));
  }
};

}  // namespace ttt::server
