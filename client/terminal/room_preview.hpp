// Stands between a player and a server, and shows a room's terms before the player joins whoever waits there.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

class RoomDoor final : public Channel {
 public:
  /// Thrown by `receive` when the player has seen the terms, and does not want them.
  struct TurnedBack : std::exception {};

  RoomDoor(Channel& server, View& view) : server_(server), view_(view) {}

  void send(const Request& request) override;
  Incoming receive(const Wait& wait) override;
  void sign_out() override { server_.sign_out(); }

 private:
  void join(request::Play play, const message::Waiter& waiter);
  bool player_agrees();

  Channel& server_;
  View& view_;
  std::optional<request::Play> held_;  ///< Until the server has said who waits in its room.
};

}  // namespace ttt::client
