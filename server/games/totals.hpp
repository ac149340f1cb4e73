// Sums up a player's finished games: by opponent, by the levels that they have beaten, and as a running score.
#pragma once

#include "server/records/archive.hpp"

namespace ttt::server {

/// It runs as a job, and leaves `player` for the caller to fill in.
Checked<message::Totals> totals_of(Archive& archive, const ScoreQuery& query);

/// The query must have an opponent, and its viewer must be allowed their score.
message::RunningScore running_score(Archive& archive, const ScoreQuery& query, UnixMillis now);

}  // namespace ttt::server
