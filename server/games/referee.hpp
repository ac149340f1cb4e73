// Starts games, and checks and plays their moves. It stores each move, and has it announced.
#pragma once

#include "server/games/game_clocks.hpp"

namespace ttt::server {

/// Checks that the player is in a game that has begun, and that it is the one which the request names, if any.
Problem check_opened_game(const Player& player, std::optional<GameId> named);

class Referee {
 public:
  Referee(Context& context, Players& players, RunningGames& games, GameClocks& clocks, GameAnnouncer& announcer)
      : context_(context),
        players_(players),
        games_(games),
        clocks_(clocks),
        announcer_(announcer),
        last_id_(context.storage.last_game_id()) {}

  /// With `start_clock` false, the clock waits until both players are there. `opening` is an earlier game's, to be
  /// played again. If it is empty and the terms have openings, the game is announced only after a job has chosen one.
  GameId start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
               const std::vector<Cell>& opening);

  Problem handle(Session& session, const request::Move& move);
  Problem handle(Session& session, const request::Resign& resign);

  /// Returns to just before the last move of `asker`, who must have made one.
  void take_back(LiveGame& live, Mark asker);

  /// Starts the search that a game is waiting for, if any: for its opening, or for a built-in player's move.
  void start_search(LiveGame& live);

 private:
  friend struct Invariants;
  void open(LiveGame& live, const std::vector<Cell>& opening);
  /// Plays a move, or holds it until the tournament's pace allows it.
  std::optional<Refusal> take_move(LiveGame& live, Mark mark, Cell cell, Instant arrived);
  std::optional<Refusal> play(LiveGame& live, Mark mark, Cell cell, Instant arrived);
  void begin_turn(LiveGame& live);

  Context& context_;
  Players& players_;
  RunningGames& games_;
  GameClocks& clocks_;
  GameAnnouncer& announcer_;
  GameId last_id_;
};

}  // namespace ttt::server
