// The parts of the hub that deal with code, assignments and workers.
#pragma once

#include "server/assignments/assignment_requests.hpp"
#include "server/assignments/drafts.hpp"
#include "server/assignments/finals_requests.hpp"
#include "server/assignments/hand_in_requests.hpp"
#include "server/assignments/puzzle_requests.hpp"
#include "server/assignments/result_requests.hpp"

namespace ttt::server {

struct CourseworkParts {
  Context& context;
  Classes& classes;
  const TournamentRunner& tournaments;
  TournamentRequests& tournament_requests;

  // Each part uses only those that are declared before it.
  Assignments assignments{context, classes};
  AssignmentFinder finder{classes, assignments};
  Drafts drafts{context, finder};
  PuzzleRequests puzzle_requests{context};
  Uploads uploads{context};
  WorkQueue queue{context, classes, assignments, tournaments};
  Workers workers{context, assignments, queue, uploads};
  AssignmentRequests assignment_requests{context, classes, assignments, finder, queue};
  FinalsRequests finals_requests{context, assignments, finder, queue, tournaments, tournament_requests};
  HandInRequests hand_in_requests{context, classes, assignments, finder, uploads, workers};
  ResultRequests result_requests{context, classes, assignments, finder, queue, workers, tournaments};
};

}  // namespace ttt::server
