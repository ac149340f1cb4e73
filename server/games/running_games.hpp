// The games in progress. It seats the players of a new game, and stores and announces how each game ends.
#pragma once

#include <memory>
#include <unordered_map>

#include "server/games/game_announcer.hpp"
#include "server/games/unattended_games.hpp"

namespace ttt::server {

class RunningGames {
 public:
  RunningGames(Context& context, Subscriptions& subscriptions, GameAnnouncer& announcer)
      : context_(context), subscriptions_(subscriptions), announcer_(announcer) {}

  LiveGame& add(GameHeader header, Game game, ByMark<PlayerHold> seats);

  /// Null unless the game is running.
  LiveGame* find(GameId id) const;
  const std::unordered_map<GameId, std::shared_ptr<LiveGame>>& all() const { return games_; }
  std::size_t casual() const { return casual_; }
  UnattendedGames& unattended() { return unattended_; }

  /// A private game has begun under the name of this game's room, so the name must no longer be shown.
  void hide_room_of(GameId game);

  /// For a game that has its outcome: stores and announces that, and frees the seats.
  void conclude(LiveGame& live, const Ending& ending, bool clock_was_running);
  /// Ends a game by something other than a move.
  void end(LiveGame& live, Outcome outcome);
  /// Ends a game by time or by absence. One that had barely begun may get no winner.
  void lose(LiveGame& live, Mark loser, Reason reason);
  /// Gives up a seated player's game, and the rest of its series.
  void abandon(Player& player) { lose(*player.game(), player.game()->mark_of(player), Reason::abandoned); }
  /// Ends a game with no result.
  void cancel(GameId game) { end(*games_.at(game), {Result::aborted, Reason::cancelled}); }

  /// Each aborts the casual game that has been unattended the longest. False if there is none.
  bool free_a_game() { return abort(unattended_.oldest()); }
  bool free_a_room() { return abort(unattended_.oldest_in_a_room()); }

  /// Slows a player down if their address gives up new games too often.
  void note_giving_up(const LiveGame& live, Player& player);

 private:
  friend struct Invariants;
  bool abort(std::optional<GameId> game);

  Context& context_;
  Subscriptions& subscriptions_;
  GameAnnouncer& announcer_;
  std::unordered_map<GameId, std::shared_ptr<LiveGame>> games_;
  std::size_t casual_ = 0;
  UnattendedGames unattended_;
};

}  // namespace ttt::server
