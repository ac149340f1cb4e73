// Shows a spectator the game, room or tournament that they watch.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

/// Follows a game to its end, or a room until stopped. With no view, prints each message as a line of JSON.
void follow(Channel& channel, request::Watch watch, View* view);

}  // namespace ttt::client
