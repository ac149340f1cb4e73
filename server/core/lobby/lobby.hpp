// Brings players together for casual games: quick matches, rooms and rematches.
#pragma once

#include <map>
#include <unordered_map>

#include "server/core/games/referee.hpp"

namespace ttt::server {

class Lobby {
 public:
  Lobby(Context& context, Players& players, Referee& referee)
      : context_(context), players_(players), referee_(referee) {}

  Problem play(const PlayerHold& player, const request::Play& play);
  Problem rematch(const PlayerHold& player);

  /// Ends a wait for an opponent, or takes back an offer of a rematch.
  void stop_waiting(Player& player);

  /// Stops waiting, and tells the last opponent that no rematch will come.
  void depart(Player& player);

  void game_restored(const LiveGame& live);
  void game_finished(const event::GameFinished& finished);

  /// Refuses a player who has a game, or is waiting for one.
  static Problem check_free(const Player& player);

  /// Whether someone waits or plays there.
  bool is_in_use(const Name& room) const { return rooms_.contains(room.key); }
  /// 0 if there is none.
  GameId game_in(const Name& room) const;

  void check_invariants() const;

 private:
  struct Room {
    Setup setup;
    PlayerHold waiter;  ///< Null once the room's game has begun.
    GameId game = 0;
  };

  Problem make_space(bool for_a_room);
  void start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
             const std::vector<Cell>& opening);
  Problem join(const PlayerHold& player, Room& room, const request::Play& play);
  void wait(const PlayerHold& player, const Setup& setup);
  void begin(Setup setup, ByMark<PlayerHold> seats, const std::vector<Cell>& opening = {});
  void cancel_rematch(Player& player);

  Context& context_;
  Players& players_;
  Referee& referee_;
  std::map<Terms, PlayerHold> quick_;  ///< One waiter at most for any terms: a second would be paired.
  std::unordered_map<std::string, Room> rooms_;
};

}  // namespace ttt::server
