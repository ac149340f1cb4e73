// Lets a person or a script play at a terminal.
#pragma once

#include "client/terminal/play_machine.hpp"
#include "client/terminal/view.hpp"

namespace ttt::client {

/// Plays until the games are over or the player stops. Throws std::runtime_error on failure.
void play(Channel& channel, View& view, PlaySettings settings);

}  // namespace ttt::client
