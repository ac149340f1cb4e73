// Works out a class's ladders from its stored games, and keeps them for the next request. Ratings are never stored, so
// they cannot disagree with the games.
#pragma once

#include <algorithm>
#include <list>

#include "server/ladders/ladder.hpp"
#include "server/records/archive.hpp"

namespace ttt::server {

class ClassLadders {
 public:
  explicit ClassLadders(ClassId id) : id_(id) {}

  ClassId id() const { return id_; }

  /// Adds the games that have ended since the last call.
  void catch_up(Archive& archive) {
    constexpr std::size_t page = 2'000;
    for (std::size_t count = page; count == page;) {
      const std::vector<RatedGame> games = archive.rated_games(id_, last_number_, page);
      count = games.size();
      for (const RatedGame& game : games) {
        last_number_ = game.number;
        if (game.result != Result::aborted) ladders_[game.kind].add(game);
      }
    }
  }

  /// Null if no game has been played on it.
  const Ladder* find(const message::LadderKind& kind) const { return find_in(ladders_, kind); }

  /// First those with the most players, and then with the most games. Then people before bots, and small boards first.
  std::vector<message::LadderKind> by_use() const {
    std::vector<message::LadderKind> kinds;
    kinds.reserve(ladders_.size());
    for (const auto& [kind, ladder] : ladders_) kinds.push_back(kind);
    std::ranges::stable_sort(kinds, std::greater(), [this](const message::LadderKind& kind) {
      return std::pair(find(kind)->players(), find(kind)->games());
    });
    return kinds;
  }

 private:
  ClassId id_;
  std::int64_t last_number_ = 0;
  std::map<message::LadderKind, Ladder> ladders_;
};

/// Only jobs of the history lane use it, and they all run on one thread.
class LadderCache {
 public:
  /// The result is good until the next call.
  const ClassLadders& of(Archive& archive, ClassId id) {
    constexpr std::size_t most_kept_classes = 32;
    if (const auto found = std::ranges::find(kept_, id, &ClassLadders::id); found != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, found);
    } else {
      kept_.emplace_front(id);
    }
    if (kept_.size() > most_kept_classes) kept_.pop_back();
    kept_.front().catch_up(archive);
    return kept_.front();
  }

 private:
  std::list<ClassLadders> kept_;  ///< The last used comes first.
};

}  // namespace ttt::server
