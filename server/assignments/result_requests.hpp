// Answers the requests about a whole class's work: the teacher's table of marks, and the league.
#pragma once

#include "server/assignments/workers.hpp"

namespace ttt::server {

class ResultRequests {
 public:
  ResultRequests(Context& context, Classes& classes, const Assignments& assignments, const AssignmentFinder& finder,
                 const WorkQueue& queue, const Workers& workers, const TournamentRunner& tournaments)
      : context_(context),
        classes_(classes),
        assignments_(assignments),
        finder_(finder),
        queue_(queue),
        workers_(workers),
        tournaments_(tournaments) {}

  Problem handle(Session& session, const request::AssignmentResults& asked);
  Problem handle(Session& session, const request::League& asked);
  Problem handle(Session& session, const request::LostGames& asked);

 private:
  /// All of an entry that is kept in memory.
  message::ResultEntry entry_for(const Assignment& assignment, PlayerId player) const;
  /// It leaves out a version that no worker can run and that a newer one has replaced, since nobody waits for that.
  int versions_to_mark(const Work& work) const;
  std::string name_of(LeagueEntrant entrant) const;

  Context& context_;
  Classes& classes_;
  const Assignments& assignments_;
  const AssignmentFinder& finder_;
  const WorkQueue& queue_;
  const Workers& workers_;
  const TournamentRunner& tournaments_;
};

}  // namespace ttt::server
