// A person's side of a match: typed lines become requests, and messages become what the view shows.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

struct Wishes {
  request::Play another;  ///< Asks for a new opponent.
  std::optional<std::string> tournament;
  bool bell = true;
};

/// Plays until the games are over or the player stops. Throws std::runtime_error on failure.
void play(Channel& channel, View& view, Wishes wishes);

}  // namespace ttt::client
