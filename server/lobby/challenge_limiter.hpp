// Who may not challenge whom for now: after a decline, or after several challenges that led to no game.
#pragma once

#include <deque>
#include <map>

#include "server/players/players.hpp"

namespace ttt::server {

/// Someone who pesters a classmate can come back as a new player. So a challenge also counts against the challenger's
/// name at their address, and against all the players who are made at that address after one has come to nothing.
/// Members, and players who were there already, are charged only for their own challenges.
class ChallengeLimiter {
 public:
  ChallengeLimiter(const Instant& now, const Players& players) : now_(now), players_(players) {}

  bool is_silenced(const Player& from, const Player& to);
  void count_challenge(const Player& from, const Player& to);
  /// The challenge has ended with no game.
  void note_no_game(const Player& from, const Player& to);
  void silence(const Player& from, const Player& to);
  /// Rules out only a challenge on the same terms.
  void note_declined(const Player& from, const Player& to, const Terms& terms);
  bool was_declined(const Player& from, const Player& to, const Terms& terms) const;
  void pardon(const Player& from, const Player& to);

 private:
  struct Key {
    PlayerId challenged = 0;
    PlayerId challenger = 0;
    std::string address;
    std::string name;
    auto operator<=>(const Key&) const = default;
  };

  struct Count {
    int challenges = 0;
    Instant until;
    PlayerId last_known = 0;  ///< For an address: the players after this one are its newcomers.
    std::vector<Terms> declined;
  };

  static std::vector<Key> own_keys(const Player& from, const Player& to);
  static Key address_key(const Player& from, const Player& to) {
    return {.challenged = to.id, .address = from.address};
  }
  /// Every count that a challenge by `from` is charged to.
  std::vector<Key> keys(const Player& from, const Player& to) const;
  Count& add(const Key& key, int challenges);
  void forget_old_counts();

  const Instant& now_;
  const Players& players_;
  std::map<Key, Count> counts_;
  std::deque<std::pair<Instant, Key>> expiries_;  ///< Earliest first.
};

}  // namespace ttt::server
