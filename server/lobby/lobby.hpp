// Keeps track of who is waiting for a casual game, and starts the game when two players have agreed to one.
#pragma once

#include <map>

#include "server/games/game_parts.hpp"
#include "server/lobby/challenges.hpp"
#include "server/lobby/rooms.hpp"

namespace ttt::server {

/// Refuses a player who has a game or a tournament, or is waiting for a game.
Problem check_free(const Player& player);

class Lobby {
 public:
  Lobby(Context& context, Players& players, GameParts& games) : context_(context), players_(players), games_(games) {}

  const Rooms& rooms() const { return rooms_; }
  Challenges& challenges() { return challenges_; }
  /// Whoever waits for anyone on those terms. Null if nobody does.
  PlayerHold quick_waiter(const Terms& terms) const { return value_in(quick_, terms); }
  /// Whoever waits in `room`; or with none, all who wait in public and may be shown to the viewer.
  std::vector<message::Waiter> waiters(const Viewer& viewer, const std::optional<Name>& room) const;

  /// Refuses if the server can take no more games, or no more rooms. It ends an unattended game if that makes space.
  Problem make_space(bool for_a_room);

  // Each of these three answers the request that is being served.
  void wait(const PlayerHold& player, const Setup& setup);
  /// `challenged` is the name that was asked for.
  Problem make_challenge(Challenge challenge, const Name& challenged);
  /// Starts a game, which ends whatever else its players were waiting for.
  void begin(Session& asker, Setup setup, ByMark<PlayerHold> seats, std::vector<Cell> opening = {});

  /// Another connection has taken the player over. It starts with nothing asked for, and hears of any challenges.
  void taken_over(Player& player);
  /// Stops waiting, and tells the last opponent that no rematch will come.
  void withdraw(Player& player);
  /// Withdraws, and ends the challenges that the player has been sent.
  void depart(Player& player, Lapse why);

  void game_restored(const LiveGame& live);
  void game_finished(const event::GameFinished& finished);

 private:
  friend struct Invariants;
  void keep_room_private(const Player& player);
  void stop_waiting(Player& player);
  void cancel_rematch(Player& player);

  Context& context_;
  Players& players_;
  GameParts& games_;
  Challenges challenges_{context_, players_};
  Rooms rooms_{context_};
  std::map<Terms, PlayerHold> quick_;  ///< One waiter at most for any terms: a second would be paired.
};

}  // namespace ttt::server
