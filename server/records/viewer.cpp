#include "server/records/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::server {

// Two kinds of entrant do not count. One who was removed may have been an impostor, and one who left before being
// paired may have entered only to look.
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

Error not_for_outsiders(std::string_view thing) {
  return {ErrorCause::not_for_outsiders,
          fmt::format("That {} is shown only to the pupils on its list, and to their teacher. Sign in with the code on "
                      "your card, or with the admin key.",
                      thing)};
}

}  // namespace ttt::server
