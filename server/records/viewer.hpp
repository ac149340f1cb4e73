// Who is asking, and so what they may be shown. What belongs to a class or a roster is for those on it and the teacher.
#pragma once

#include <fmt/core.h>
#include <algorithm>

#include "server/records/tournament.hpp"

namespace ttt::server {

/// The class of a player whose own has been deleted. Nobody is in it.
inline constexpr ClassId deleted_class = -1;

/// A default Viewer is a stranger. `game_table.cpp` has the same rules in SQL.
struct Viewer {
  PlayerId player = 0;
  PlayerId partner = 0;  ///< A member's bot, or a bot's member.
  ClassId class_id = 0;
  bool admin = false;

  bool is(PlayerId someone) const { return someone == player || someone == partner; }
  bool plays_in(ByMark<PlayerId> seats) const { return is(seats.nought) || is(seats.cross); }

  /// For the name of a player of that class, and for its ladders. 0 is no class.
  bool may_see_class(ClassId other) const { return admin || other == 0 || other == class_id; }

  /// For its standings and its games.
  // Two kinds of entrant do not count. One who was removed may have been an impostor, and one who left before being
  // paired may have entered only to look.
  bool may_see(const Tournament& tournament) const {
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
};

/// The refusal for a viewer who may not see `thing`, which is a word such as "game".
inline Error not_for_outsiders(std::string_view thing) {
  return {ErrorCause::not_for_outsiders,
          fmt::format("That {} is shown only to the pupils on its list, and to their teacher. Sign in with the code on "
                      "your card, or with the admin key.",
                      thing)};
}

}  // namespace ttt::server
