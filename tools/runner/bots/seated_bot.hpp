// A bot's side of a match on a server.
#pragma once

#include "client/session/channel.hpp"
#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct Seating {
  std::uint64_t seed = 0;
  std::optional<Millis> patience;  ///< For a move in a game with no clock; for ever if absent.
  std::function<void(const std::string&)> on_news = [](const std::string&) {};
  std::function<void(const std::string&)> on_fault;
  std::function<void()> on_entered = [] {};
  std::function<void(const message::TournamentOver&)> on_over = [](const message::TournamentOver&) {};
};

/// Plays until the games are over. A bot that fails gives up that game, and says why to the server.
void play_seated(client::Channel& channel, Bot& bot, Seating seating);

}  // namespace ttt::tools
