// Answers the teacher's request to seat an assignment's hand-ins in a live tournament, which it makes if there is none.
#pragma once

#include "server/assignments/finder.hpp"
#include "server/assignments/work_queue.hpp"
#include "server/tournaments/tournament_requests.hpp"

namespace ttt::server {

class FinalsRequests {
 public:
  FinalsRequests(Context& context, Assignments& assignments, const AssignmentFinder& finder, WorkQueue& queue,
                 const TournamentRunner& tournaments, TournamentRequests& tournament_requests)
      : context_(context),
        assignments_(assignments),
        finder_(finder),
        queue_(queue),
        tournaments_(tournaments),
        tournament_requests_(tournament_requests) {}

  Problem handle(Session& session, const request::SeatHandIns& seat);

 private:
  Checked<TournamentHold> finals_named(const Assignment& assignment, const std::string& tournament_name);
  /// The assignment's unfinished finals, or else new ones with a name that no tournament has.
  Checked<TournamentHold> usual_finals(const Assignment& assignment);
  Checked<TournamentHold> create_finals(const Assignment& assignment, const std::string& tournament_name);

  Context& context_;
  Assignments& assignments_;
  const AssignmentFinder& finder_;
  WorkQueue& queue_;
  const TournamentRunner& tournaments_;
  TournamentRequests& tournament_requests_;
};

}  // namespace ttt::server
