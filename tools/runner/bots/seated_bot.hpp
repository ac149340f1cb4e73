// Plays a bot's games on a server.
#pragma once

#include "client/session/channel.hpp"
#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct SeatOptions {
  std::uint64_t seed = 0;
  std::optional<Millis> patience;  ///< How long to wait for a move in a game with no clock. By default, for ever.
  std::function<void(const std::string&)> on_news = [](const std::string&) {};
  std::function<void(const std::string&)> on_fault;
  std::function<void()> on_entered = [] {};
  std::function<void(const message::TournamentOver&)> on_over = [](const message::TournamentOver&) {};
};

/// Plays until the games are over. A bot that fails gives up that game, and says why to the server.
void play_seated(client::Channel& channel, Bot& bot, SeatOptions options);

}  // namespace ttt::tools
