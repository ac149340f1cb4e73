// Plays bots against each other on this machine.
#pragma once

#include <functional>

#include "client/bots/bot.hpp"

namespace ttt::client {

struct MatchPlan {
  std::vector<Spec> players;
  std::vector<std::string> names;
  Terms terms;  ///< `games` is the number for each pair.
  int opening_plies = 0;
  std::uint64_t seed = 0;
  int jobs = 1;
  BotOptions bot_options;

  std::size_t total_games() const {
    return players.size() * (players.size() - 1) / 2 * static_cast<std::size_t>(terms.games);
  }
};

struct MatchGame {
  ByMark<std::size_t> players;  ///< Indexes into the plan's.
  message::Record record;
  std::optional<Fault> fault;  ///< The loser's.
};

/// Plays until done or interrupted, and returns the finished games in order. `on_game` is called for each as it ends,
/// one call at a time. Throws if a program cannot be run at all.
std::vector<MatchGame> play_match(const MatchPlan& plan, const std::function<void(const MatchGame&)>& on_game);

}  // namespace ttt::client
