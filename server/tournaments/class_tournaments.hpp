// Keeps a class's unfinished tournaments in step with its members, and tells the members of them.
#pragma once

#include "server/classes/classes.hpp"
#include "server/tournaments/tournament_runner.hpp"

namespace ttt::server {

class ClassTournaments {
 public:
  ClassTournaments(Context& context, Classes& classes, StandingsPublisher& publisher, TournamentRunner& runner)
      : context_(context), classes_(classes), publisher_(publisher), runner_(runner) {}

  /// Newest first.
  std::vector<message::TournamentHeading> headings(ClassId id) const;

  void announce(ClassId id);

  /// Gives the rosters and the members' entries the names that the class lists.
  void follow_names(ClassId id);
  /// That too, and withdraws whoever has left the class.
  void members_changed(ClassId id);

  /// A removal was of whoever had the old code, so with a new one the member may enter again.
  void lift_removals(const Member& member);

 private:
  std::vector<TournamentHold> of(ClassId id) const;

  Context& context_;
  Classes& classes_;
  StandingsPublisher& publisher_;
  TournamentRunner& runner_;
};

}  // namespace ttt::server
