// The whole server but for its sockets, disk and clock: lines and the time go in, and messages come out.
#pragma once

#include <string_view>
#include <unordered_map>

#include "server/core/gallery.hpp"

namespace ttt::server {

class Hub {
 public:
  /// Takes up whatever `storage` holds that is unfinished.
  Hub(Settings settings, Storage& storage, Now now);
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub() = default;

  void connect(ConnectionId connection, Now now);
  void receive(ConnectionId connection, std::string_view line, Now now);

  /// Ends a connection's session, with a last error if one is given. Does nothing if it has ended already.
  void disconnect(ConnectionId connection, Now now, const Problem& why = std::nullopt);

  /// The answer to a Search, which was for that game at that ply.
  void bot_moved(GameId game, int ply, Cell cell, Now now);

  /// Fires the deadlines up to `due`. Hand over all input that had arrived by then first.
  void expire(Instant due, Now now);
  std::optional<Instant> next_deadline() const { return context_.deadlines.next(); }

  /// Stores all that has changed, and only then gives out the messages about it. They last until the next commit.
  const Outbox& commit();

  std::size_t uncommitted_bytes() const { return context_.outbox.bytes(); }
  std::size_t running_games() const { return referee_.running(); }
  std::size_t attended_games() const { return referee_.attended(); }
  const Tally& tally() const { return context_.tally; }

 private:
  Problem dispatch(Session& session, const Request& request);
  Problem hello(Session& session, const request::Hello& hello);
  Problem check_secrets(Session& session, const request::Hello& hello) const;
  void welcome(Session& session, Players::Claim claim);
  Problem leave(Session& session, const request::Leave& leave);
  void refuse(Session& session, const Error& error);
  void close(Session& session);

  // Declared in the order they depend on each other.
  Context context_;
  Outbox committed_;
  Players players_{context_};
  Audience audience_;
  Referee referee_;
  Lobby lobby_{context_, players_, referee_};
  Gallery gallery_{context_, players_, audience_, referee_, lobby_};
  std::unordered_map<ConnectionId, Session> sessions_;
};

}  // namespace ttt::server
