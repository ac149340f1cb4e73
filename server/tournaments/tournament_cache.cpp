#include "server/tournaments/tournament_cache.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

constexpr std::size_t most_winners_named = 3;

TournamentSummary summary_of(const FinishedTournament& over) {
  const Tournament& tournament = over.tournament;
  TournamentSummary summary{.created_at = tournament.created_at,
                            .terms = tournament.terms,
                            .audience = tournament.audience,
                            .class_id = tournament.class_id};
  for (const Row& row : over.rows) {
    if (row.line.rank != 1 || row.line.unplaced) continue;
    ++summary.winner_count;
    if (summary.winners.size() < most_winners_named) summary.winners.push_back(row.line.name);
  }
  return summary;
}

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

const TournamentSummary* TournamentCache::summary(Archive& archive, TournamentId id) {
  auto known = summaries_.find(id);
  if (known == summaries_.end()) {
    std::optional<TournamentSummary> summary;
    try {
      if (const FinishedTournament* over = find(archive, id)) summary = summary_of(*over);
    } catch (const DamagedRecord&) {
      summary.reset();  // One damaged tournament must not spoil the list. Asking for its standings reports the damage.
    }
    known = summaries_.emplace(id, std::move(summary)).first;
  }
  const std::optional<TournamentSummary>& summary = known->second;
  return summary ? &*summary : nullptr;
}

}  // namespace ttt::server
