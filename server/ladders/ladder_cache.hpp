// Works out a class's ladders from its stored games, and keeps them for the next request. Ratings are never stored, so
// they cannot disagree with the games.
#pragma once

#include <list>

#include "server/ladders/ladder.hpp"
#include "server/records/archive.hpp"

namespace ttt::server {

class ClassLadders {
 public:
  explicit ClassLadders(ClassId id) : id_(id) {}

  ClassId id() const { return id_; }

  /// Adds the games that have ended since the last call.
  void catch_up(Archive& archive);

  /// Null if no game has been played on it.
  const Ladder* find(const message::LadderKind& kind) const { return find_in(ladders_, kind); }

  /// First those with the most players, and then with the most games. Then people before bots, and small boards first.
  std::vector<message::LadderKind> by_use() const;

 private:
  ClassId id_;
  std::int64_t last_number_ = 0;
  std::map<message::LadderKind, Ladder> ladders_;
};

/// Only jobs of the history lane use it, and they all run on one thread.
class LadderCache {
 public:
  /// The result is good until the next call.
  const ClassLadders& of(Archive& archive, ClassId id);

 private:
  std::list<ClassLadders> kept_;  ///< The last used comes first.
};

}  // namespace ttt::server
