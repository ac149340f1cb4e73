// Keeps the finished tournaments that were asked about lately, since a large one is slow to read and to rank.
#pragma once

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
  const FinishedTournament* find(Archive& archive, TournamentId id);

 private:
  std::list<FinishedTournament> kept_;  ///< The last used comes first.
};

}  // namespace ttt::server
