// Lets a person or a script play at a terminal.
#pragma once

#include "client/session/address.hpp"
#include "client/terminal/view.hpp"

namespace ttt::client {

/// What the player asked for on the command line.
struct PlaySettings {
  std::optional<Request> first_request;  ///< Sent to a server that has no game for the player.
  request::Play casual_game;             ///< Sent when the player types `play`.
  std::optional<std::string> tournament;
  bool bell = true;
  Address server;  ///< As another device would reach it.
};

/// Plays until the games are over or the player stops. Throws std::runtime_error on failure.
void play(Channel& channel, View& view, PlaySettings settings);

}  // namespace ttt::client
