// Keeps the finished tournaments that were asked about lately, since a large one is slow to read and to rank.
#pragma once

#include <list>
#include <map>

#include "server/records/archive.hpp"
#include "server/tournaments/standings.hpp"

namespace ttt::server {

struct FinishedTournament {
  Tournament tournament;
  std::vector<Row> rows;
};

/// What a detailed list of tournaments says of a finished one.
struct TournamentSummary {
  std::int64_t created_at = 0;
  Terms terms;
  Audience audience = Audience::everyone;
  ClassId class_id = 0;
  std::vector<std::string> winners;  ///< The first few.
  int winner_count = 0;
};

/// Only jobs of the history lane use it, and they all run on one thread.
class TournamentCache {
 public:
  /// Null if it has been pruned. The result is good until the next call.
  const FinishedTournament* find(Archive& archive, TournamentId id);

  /// Null if it has been pruned or is damaged. Summaries are small, so each is kept after its tournament is dropped.
  const TournamentSummary* summary(Archive& archive, TournamentId id);

 private:
  // The latest tournament is kept whatever its size.
  static constexpr std::size_t most_kept_tournaments = 32;
  static constexpr std::size_t most_kept_pairings = 200'000;

  std::list<FinishedTournament> kept_;  ///< The last used comes first.
  std::map<TournamentId, std::optional<TournamentSummary>> summaries_;
};

}  // namespace ttt::server
