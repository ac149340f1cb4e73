// Runs the games in progress: moves, clocks, absences and endings. It stores each change and tells who should know.
#pragma once

#include <memory>
#include <unordered_map>

#include "server/games/game_announcer.hpp"
#include "server/games/unattended_games.hpp"

namespace ttt::server {

/// Whether a request that may name a game is meant for the one that the player is in, and that has begun.
Problem check_opened_game(const Player& player, std::optional<GameId> named);

class Referee {
 public:
  Referee(Context& context, Players& players, Subscriptions& subscriptions, GameAnnouncer& announcer);

  /// With `start_clock` false, the clock waits until both players are there. `opening` is an earlier game's, to be
  /// played again. If it is empty and the terms have openings, nobody is told of the game until a job has chosen one.
  GameId start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
               const std::vector<Cell>& opening);

  /// Its room, if it is running in public, has become the key to a private game.
  void hide_room_of(GameId game);

  /// Ends a game with no result.
  void cancel(GameId game);

  /// While a tournament is paused, its games' clocks stand still, and a game is not lost by someone who has gone. It is
  /// called off.
  void set_paused(TournamentId tournament, bool paused);

  /// Ends a restored game's sleep: the grace starts for whoever is still away.
  void wake(GameId game);

  /// A seated player who is away loses unless they are back within `time`.
  void start_grace(Player& player, Millis time);

  /// Takes up a stored game after a restart. Throws DamagedRecord.
  const LiveGame& restore(const GameRecord& record);

  /// The answer is the next state. If the move is held for the tournament's pace, that comes later.
  Problem move(Player& player, const request::Move& move, Instant arrived);
  Problem resign(Player& player, const request::Resign& resign);

  void agree_draw(LiveGame& live) { end(live, {Result::tie, Reason::agreed}); }
  /// Returns to just before the last move of `asker`, who must have made one.
  void take_back(LiveGame& live, Mark asker);

  /// Gives up a seated player's game, and the rest of its series.
  void abandon(Player& player);

  void player_dropped(Player& player);

  /// Brings a seated player's new connection up to date. `was_away` is false when it only replaced another.
  void player_returned(Player& player, bool was_away);

  /// The states told so far have left the server, so their turns begin.
  void states_sent();

  /// Each aborts the casual game that has been unattended the longest. False if there is none.
  bool free_a_game() { return abort(unattended_.oldest()); }
  bool free_a_room() { return abort(unattended_.oldest_in_a_room()); }

  const LiveGame* find(GameId id) const;
  std::size_t running() const { return games_.size(); }
  std::size_t casual() const { return casual_; }
  /// The games that both players are connected to.
  std::size_t attended() const;

  void check_invariants() const;

 private:
  LiveGame& seat(GameHeader header, Game game, ByMark<PlayerHold> seats);
  void end(LiveGame& live, Outcome outcome);
  void choose_opening(LiveGame& live);
  void tell_who_is_away(const LiveGame& live);
  void open(LiveGame& live, const std::vector<Cell>& opening);
  std::optional<Refusal> play(LiveGame& live, Mark mark, Cell cell, Instant arrived);
  std::optional<Refusal> hold(LiveGame& live, Mark mark, Cell cell, Instant arrived);
  void release_when_due(LiveGame& live, Mark mark, Cell cell);
  void carry_on(LiveGame& live);
  void outstay_grace(Player& player);
  void conclude(LiveGame& live, const Ending& ending, bool clock_was_running);
  void watch_clock(LiveGame& live);
  void flag(LiveGame& live);
  void note_giving_up(const LiveGame& live, Player& player);
  bool abort(std::optional<GameId> game);
  void wake_bot(LiveGame& live);
  void lose(LiveGame& live, Mark loser, Reason reason);
  void start_clock_if_both_are_here(LiveGame& live);

  Context& context_;
  Players& players_;
  Subscriptions& subscriptions_;
  GameAnnouncer& announcer_;
  GameId last_id_;
  std::unordered_map<GameId, std::shared_ptr<LiveGame>> games_;
  std::size_t casual_ = 0;
  UnattendedGames unattended_;
  std::vector<GameId> unsent_turns_;
};

}  // namespace ttt::server
