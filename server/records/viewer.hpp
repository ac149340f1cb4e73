// Who is asking, and so what they may be shown. What belongs to a class or a roster is for those on it and the teacher.
#pragma once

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
  bool may_see(const Tournament& tournament) const;
};

/// The refusal for a viewer who may not see `thing`, which is a word such as "game".
Error not_for_outsiders(std::string_view thing);

}  // namespace ttt::server
