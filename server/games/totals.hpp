// Sums up a player's finished games: by opponent, and by the built-in players that they have beaten.
#pragma once

#include "server/records/archive.hpp"

namespace ttt::server {

/// It runs as a job, and leaves `player` for the caller to fill in.
Checked<message::Totals> totals_of(Archive& archive, const ScoreQuery& query);

}  // namespace ttt::server
