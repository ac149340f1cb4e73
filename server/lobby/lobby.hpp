// Brings players together for casual games: quick matches, rooms, challenges and rematches.
#pragma once

#include <map>
#include <unordered_map>

#include "server/games/referee.hpp"
#include "server/lobby/challenges.hpp"

namespace ttt::server {

class Lobby {
 public:
  Lobby(Context& context, Players& players, Referee& referee)
      : context_(context), players_(players), referee_(referee) {}

  Problem play(const PlayerHold& player, const request::Play& play);
  Problem join(const PlayerHold& player, const request::Join& join);
  Problem challenge(const PlayerHold& player, const request::Challenge& challenge);
  Problem accept(const PlayerHold& player, const request::Accept& accept);
  Problem rematch(const PlayerHold& player, const request::Rematch& rematch);

  /// False if `challenger` has sent `player` no challenge.
  bool decline(const Player& player, const Player& challenger);

  /// Another connection has taken the player over. It starts with nothing asked for, and hears of any challenges.
  void taken_over(Player& player);

  /// Stops waiting, and tells the last opponent that no rematch will come.
  void withdraw(Player& player);

  /// Withdraws, and can be challenged no more.
  void depart(Player& player, Lapse why);

  /// Whoever waits in `room`; or with none, all who wait in public and may be shown to the viewer.
  std::vector<message::Waiter> waiters(const Viewer& viewer, const std::optional<Name>& room) const;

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

  /// A private room whose waiter has dropped.
  struct KeptRoom {
    Terms terms;
    Timer expiry;
  };

  void keep_room_private(const Player& player);
  Problem make_space(bool for_a_room);
  Problem join_room(const PlayerHold& player, Room& room, const request::Play& play);
  Problem agree(const PlayerHold& player, const TermsFields& expected, const Setup& setup, ByMark<PlayerHold> seats,
                std::vector<Cell> opening);
  Problem accept(const Challenge& challenge, const TermsFields& expected);
  Problem make_challenge(Challenge challenge, const Name& challenged);
  Problem rematch_from_record(const PlayerHold& player, GameId game);
  void stop_waiting(Player& player);
  /// Null unless the game has its room to itself.
  Room* room_of(const GameHeader& game);
  void wait(const PlayerHold& player, const Setup& setup);
  void begin(Setup setup, ByMark<PlayerHold> seats, std::vector<Cell> opening = {});
  void cancel_rematch(Player& player);

  Context& context_;
  Players& players_;
  Referee& referee_;
  Challenges challenges_{context_, players_};
  std::map<Terms, PlayerHold> quick_;  ///< One waiter at most for any terms: a second would be paired.
  std::unordered_map<std::string, Room> rooms_;
  std::unordered_map<std::string, KeptRoom> kept_private_;
};

}  // namespace ttt::server
