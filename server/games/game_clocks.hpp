// Times the turns of running games. A player whose time runs out loses. In a tournament with a pace, a move that
// comes early is held until its time.
#pragma once

#include "server/games/running_games.hpp"

namespace ttt::server {

class GameClocks {
 public:
  GameClocks(Context& context, RunningGames& games, GameAnnouncer& announcer)
      : context_(context), games_(games), announcer_(announcer) {}

  /// A state is about to be sent. The turn is timed afresh when `states_sent` says that it has left.
  void begin_turn(LiveGame& live);
  void states_sent();
  void start_if_both_are_here(LiveGame& live);

  /// The clocks of a tournament's games stand still while it is paused.
  void set_paused(TournamentId tournament, bool paused);

  bool is_too_soon_to_move(const LiveGame& live) const {
    return live.header.setup.pace > Millis{} && context_.now.steady < live.next_move_at;
  }
  /// Stops the mover's clock, and calls `play` once the pace allows the move.
  void hold_move(LiveGame& live, Instant arrived, const std::function<void()>& play);

 private:
  void restart_turn(LiveGame& live) const;
  void play_when_due(LiveGame& live, const std::function<void()>& play);
  void watch_clock(LiveGame& live);
  void time_is_up(LiveGame& live);

  Context& context_;
  RunningGames& games_;
  GameAnnouncer& announcer_;
  std::vector<GameId> unsent_turns_;
};

}  // namespace ttt::server
