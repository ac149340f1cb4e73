// A player's place at a server: asks for a game, and after each reconnection picks up where it was.
#pragma once

#include "client/session/channel.hpp"

namespace ttt::client {

class Seat final : public Channel {
 public:
  /// `wish` is sent whenever the server turns out to have no game for the player, until one has been played.
  /// Without one, the first `play` or `enter` that is sent becomes it.
  Seat(Channel& server, std::optional<Request> wish) : server_(server), wish_(std::move(wish)) {}

  void send(const Request& request) override;
  Incoming receive(const Wait& wait) override;
  void sign_out() override { server_.sign_out(); }

 private:
  const request::Enter* wished_entry() const { return wish_ ? wish_->as<request::Enter>() : nullptr; }
  void send_wish();
  Incoming on_welcome(const message::Welcome& welcome);
  Incoming on_state(message::State state);

  Channel& server_;
  std::optional<Request> wish_;
  bool has_played_ = false;
  bool recovering_ = false;  ///< Asking how a game ended, when its last state was lost with the connection.
  std::optional<GameId> game_;
  std::optional<Mark> mark_;
  std::optional<Request> unanswered_;  ///< A move or resignation.
};

}  // namespace ttt::client
