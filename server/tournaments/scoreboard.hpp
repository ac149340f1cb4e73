// What each entrant has scored, and against whom. A running tournament keeps one up to date, so that its standings
// need not go through every game.
#pragma once

#include "server/records/tournament.hpp"

namespace ttt::server {

class Scoreboard {
 public:
  /// What the tie-breaks need of one pairing. It is small, since there may be half a million.
  struct PairingScore {
    enum class Kind : std::uint8_t {
      bye,
      no_result,  ///< In any of its games.
      played,
      forfeited,  ///< In all of its games.
    };

    ByMark<std::uint16_t> entrants{};  ///< As they sat in its first game. A bye's holder is in both seats.
    ByMark<std::int16_t> halves{};
    std::uint16_t round = 0;
    Kind kind = Kind::no_result;
    bool scored = false;  ///< Whether its first game has a result.
    bool operator==(const PairingScore&) const = default;
  };

  struct Score {
    int pairings = 0;
    int wins = 0;
    int ties = 0;
    int losses = 0;
    int byes = 0;
    bool operator==(const Score&) const = default;
  };

  explicit Scoreboard(const Tournament& tournament);

  // To change a pairing, remove it first and add it afterwards. `index` is its place in the tournament.
  void add(std::size_t index, const Pairing& pairing);
  void remove(const Pairing& pairing) { count(pairing, -1); }

  const std::vector<PairingScore>& pairings() const { return pairings_; }
  const Score& of(std::size_t entrant) const;
  bool was_paired(std::size_t entrant) const { return of(entrant).pairings > 0; }
  bool operator==(const Scoreboard&) const = default;

 private:
  void count(const Pairing& pairing, int sign);

  std::vector<Score> scores_;
  std::vector<PairingScore> pairings_;
};

}  // namespace ttt::server
