#include "server/records/viewer.hpp"

#include <algorithm>

namespace ttt::server {

// Whoever was removed may have been an impostor.
bool Viewer::may_see(const Tournament& tournament) const {
  if (admin || tournament.audience == Audience::everyone) return true;
  if (class_id != 0 && tournament.class_id == class_id) return true;
  return std::ranges::any_of(tournament.entrants,
                             [this](const Entrant& entrant) { return is(entrant.player) && !entrant.removed; });
}

}  // namespace ttt::server
