// A class's ladders, worked out from its stored games. Ratings are never stored, so they cannot disagree with those.
#pragma once

#include "server/records/archive.hpp"

namespace ttt::server {

/// `edition` changes whenever any rated game may have, so what was worked out under an older one is not used.
struct LaddersKey {
  ClassId id = 0;
  std::uint64_t edition = 0;
  bool operator==(const LaddersKey&) const = default;
};

class ClassLadders {
 public:
  explicit ClassLadders(LaddersKey key) : key_(key) {}

  LaddersKey key() const { return key_; }

  /// Adds the games that have ended since the last call.
  void catch_up(Archive& archive);

  /// Null if no game has been played on it.
  const Ladder* find(const message::LadderKind& kind) const;

  /// First those with the most players, and then with the most games. Then people before bots, and small boards first.
  std::vector<message::LadderKind> by_use() const;

 private:
  struct Counted {
    Ladder ladder;
    int games = 0;
  };

  LaddersKey key_;
  std::int64_t last_number_ = 0;
  std::map<message::LadderKind, Counted> ladders_;
};

}  // namespace ttt::server
