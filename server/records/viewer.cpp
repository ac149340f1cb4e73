#include "server/records/viewer.hpp"

#include <algorithm>

namespace ttt::server {

// Whoever was removed may have been an impostor, and whoever left unpaired may have entered only to look.
bool Viewer::may_see(const Tournament& tournament) const {
  if (admin || tournament.audience == Audience::everyone) return true;
  if (class_id != 0 && tournament.class_id == class_id) return true;
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.entrants[index];
    if (!is(entrant.player) || entrant.removed) continue;
    const auto is_theirs = [index](const Pairing& pairing) { return pairing.has(index); };
    if (!entrant.withdrawn || std::ranges::any_of(tournament.pairings, is_theirs)) return true;
  }
  return false;
}

}  // namespace ttt::server
