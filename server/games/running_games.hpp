// The games in progress. It seats the players of a new game, and stores and announces how each game ends.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "server/games/game_announcer.hpp"

namespace ttt::server {

class RunningGames {
 public:
  RunningGames(Context& context, Subscriptions& subscriptions, GameAnnouncer& announcer)
      : context_(context), subscriptions_(subscriptions), announcer_(announcer) {}

  LiveGame& add(GameHeader header, Game game, ByMark<PlayerHold> seats);

  /// Null unless the game is running.
  LiveGame* find(GameId id) const {
    const auto* found = find_in(games_, id);
    return found != nullptr ? found->get() : nullptr;
  }
  const std::unordered_map<GameId, std::shared_ptr<LiveGame>>& all() const { return games_; }
  std::size_t casual() const { return casual_; }

  /// A casual game is unattended while no person is connected to it.
  void add_unattended(LiveGame& live);
  void remove_unattended(const LiveGame& live);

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
  bool free_a_game() { return abort_first(unattended_); }
  bool free_a_room() { return abort_first(unattended_in_rooms_); }

  /// Slows a player down if their address gives up new games too often.
  void note_giving_up(const LiveGame& live, Player& player);

 private:
  friend struct Invariants;
  using Queue = std::map<std::uint64_t, LiveGame*>;  ///< In the order in which they were left.
  bool abort_first(const Queue& games);

  Context& context_;
  Subscriptions& subscriptions_;
  GameAnnouncer& announcer_;
  std::unordered_map<GameId, std::shared_ptr<LiveGame>> games_;
  std::size_t casual_ = 0;
  Queue unattended_;
  Queue unattended_in_rooms_;
  std::uint64_t last_place_ = 0;
};

}  // namespace ttt::server
