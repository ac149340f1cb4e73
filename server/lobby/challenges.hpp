// The challenges that wait for an answer. A player makes one at a time, and may be sent many.
#pragma once

#include <map>
#include <set>

#include "server/lobby/challenge_limiter.hpp"
#include "server/players/player.hpp"

namespace ttt::server {

struct Challenge {
  PlayerHold from;
  PlayerHold to;
  Setup setup;
  Mark challengers_mark = NOUGHT;
  std::optional<GameId> rematch_of;
  std::vector<Cell> opening;  ///< A rematch's, if it has been played from one side only.
};

class Challenges {
 public:
  Challenges(Context& context, const Players& players) : context_(context), limiter_(context.now.steady, players) {}

  /// Whether the challenge may be made. Its `to` holds `name`, and is null if nobody does.
  Problem check(const Challenge& challenge, const Name& name);
  void make(Challenge challenge);

  /// Null if there is none.
  const Challenge* find(const Player& from, const Player& to) const;

  /// Two players are about to play, so any challenge between them ends, and nobody is told.
  void settle(const Player& one, const Player& another);
  void decline(const Challenge& challenge);
  /// Ends the challenge that `player` has made, if any.
  void withdraw(const Player& player);
  /// Ends all that `player` has been sent.
  void turn_away(const Player& player, Lapse why);
  /// Tells a player's new connection of the challenges that they have been sent.
  void remind(const Player& player);

 private:
  friend struct Invariants;
  struct Entry {
    Challenge challenge;
    Timer lapse;
  };

  void tell_of(const Challenge& challenge);
  void lapse(PlayerId from, Lapse why);
  Challenge remove(PlayerId from);
  /// The same, for one that has led to no game.
  Challenge remove_unplayed(PlayerId from);
  std::vector<PlayerId> challengers_of(const Player& player) const;

  Context& context_;
  std::map<PlayerId, Entry> by_challenger_;
  std::set<std::pair<PlayerId, PlayerId>> by_challenged_;  ///< With the challenger second.
  ChallengeLimiter limiter_;
};

}  // namespace ttt::server
