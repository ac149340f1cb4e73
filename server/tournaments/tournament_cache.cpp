#include "server/tournaments/tournament_cache.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

// The latest tournament is kept whatever its size.
constexpr std::size_t most_kept_tournaments = 32;
constexpr std::size_t most_kept_pairings = 200'000;

}  // namespace

const FinishedTournament* TournamentCache::find(Archive& archive, TournamentId id) {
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

}  // namespace ttt::server
