// The ratings that follow from a run of games. Each game is a rating period of its own.
#pragma once

#include <cstdint>
#include <deque>
#include <map>

#include "server/ladders/glicko.hpp"
#include "server/records/lookup.hpp"
#include "server/records/records.hpp"

namespace ttt::server {

class Ladder {
 public:
  struct Step {
    std::int64_t game = 0;
    std::int64_t ended_at = 0;
    std::int64_t opponent = 0;
    Points score;
    double rating = 0;  ///< After the game.
  };

  struct Entry {
    Rating rating;
    int games = 0;
    std::deque<Step> steps;  ///< The latest, oldest first.
  };

  /// Games must come in the order in which they ended.
  void add(const LadderGame& game);

  /// Null for someone who has no game on it.
  const Entry* find(std::int64_t player) const { return find_in(entries_, player); }
  std::size_t players() const { return entries_.size(); }
  int games() const { return games_; }

 private:
  std::map<std::int64_t, Entry> entries_;
  int games_ = 0;
};

}  // namespace ttt::server
