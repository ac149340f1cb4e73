// Keeps the finished tournaments that were asked about lately, since a large one is slow to read and to rank.
#pragma once

#include <algorithm>
#include <list>

#include "server/records/archive.hpp"
#include "server/tournaments/standings.hpp"

namespace ttt::server {

struct FinishedTournament {
  Tournament tournament;
  std::vector<Row> rows;
};

/// Only jobs of the history lane use it, and they all run on one thread.
class TournamentCache {
 public:
  /// Null if it has been pruned. The result is good until the next call.
  const FinishedTournament* find(Archive& archive, TournamentId id) {
    const auto found = std::ranges::find_if(kept_, [id](const auto& each) { return each.tournament.id == id; });
    if (found != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, found);
      return &*found;
    }
    auto tournament = archive.tournament(id);
    if (!tournament) return nullptr;
    std::vector<Row> rows = standings_of(*tournament);
    kept_.push_front({std::move(*tournament), std::move(rows)});

    std::size_t pairings = 0;
    for (const auto& entry : kept_) pairings += entry.tournament.pairings.size();
    while (kept_.size() > most_kept_tournaments || (kept_.size() > 1 && pairings > most_kept_pairings)) {
      pairings -= kept_.back().tournament.pairings.size();
      kept_.pop_back();
    }
    return &kept_.front();
  }

 private:
  // The latest tournament is kept whatever its size.
  static constexpr std::size_t most_kept_tournaments = 32;
  static constexpr std::size_t most_kept_pairings = 200'000;

  std::list<FinishedTournament> kept_;  ///< The last used comes first.
};

}  // namespace ttt::server
