// Plays bots against each other on this machine.
#pragma once

#include <map>

#include "tools/runner/bots/bot_game.hpp"

namespace ttt::tools {

using Opening = std::vector<Cell>;

struct MatchPlan {
  std::vector<Spec> players;
  std::vector<std::string> names;
  Terms terms;                       ///< `games` is the number for each pair.
  std::optional<Millis> move_limit;  ///< For each move, when the clock is a bank of time.
  bool gauntlet = false;             ///< Only the first player meets the others.
  int opening_plies = 0;
  std::vector<Opening> book;  ///< In place of random openings. Each pair of players goes through it in order.
  std::uint64_t seed = 0;
  int jobs = 1;
  BotOptions bot_options;

  /// The pairs that meet, by their indexes.
  std::vector<ByMark<std::size_t>> pairs() const;
  std::size_t total_games() const { return pairs().size() * static_cast<std::size_t>(terms.games); }

  /// Games are numbered from 1, pair by pair.
  ByMark<std::size_t> players_of(GameId game) const;
  /// An index into `pairs()`.
  std::size_t pair_of(GameId game) const { return static_cast<std::size_t>((game - 1) / terms.games); }
  /// The game in which the same two play its opening from the other side. The last of an odd number has none.
  std::optional<GameId> partner_of(GameId game) const;
};

struct MatchGame : PlayedGame {
  ByMark<std::size_t> players;  ///< Indexes into the plan's.
  ByMark<std::string> about;
  std::size_t opening_plies = 0;
};

using MatchGames = std::map<GameId, MatchGame>;

struct MatchListener {
  /// Called as each game ends, never from two threads at once. It returns whether to go on.
  std::function<bool(const MatchGame&)> on_game = [](const MatchGame&) { return true; };
  /// If there is one, it gets each line to or from a program, from any thread.
  std::function<void(GameId game, std::size_t player, bool to_program, std::string_view line)> on_line;
};

/// Adds the plan's games that are not in `games`, until done or interrupted. Throws if a program cannot be run at all.
void play_match(const MatchPlan& plan, MatchGames& games, const MatchListener& listener);

}  // namespace ttt::tools
