// A bot's side of a match on a server.
#pragma once

#include "client/bots/bot.hpp"
#include "client/session/channel.hpp"

namespace ttt::client {

/// Plays until the games are over, printing each result. A bot that fails resigns that game.
void play_seated(Channel& channel, Bot& bot, std::uint64_t seed);

}  // namespace ttt::client
