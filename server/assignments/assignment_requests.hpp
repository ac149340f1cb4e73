// Checks and answers the teacher's requests that set and change assignments. The hub has already checked the admin key.
#pragma once

#include "server/assignments/finder.hpp"
#include "server/assignments/work_queue.hpp"

namespace ttt::server {

class AssignmentRequests {
 public:
  AssignmentRequests(Context& context, Classes& classes, Assignments& assignments, const AssignmentFinder& finder,
                     WorkQueue& queue)
      : context_(context), classes_(classes), assignments_(assignments), finder_(finder), queue_(queue) {}

  Problem handle(Session& session, const request::ReadyTasks& list);
  Problem handle(Session& session, const request::CreateAssignment& create);
  Problem handle(Session& session, const request::ChangeAssignment& change);
  Problem handle(Session& session, const request::DeleteAssignment& erase);
  Problem handle(Session& session, const request::MarkAgain& again);
  Problem handle(Session& session, const request::SetMark& set);

 private:
  Context& context_;
  Classes& classes_;
  Assignments& assignments_;
  const AssignmentFinder& finder_;
  WorkQueue& queue_;
};

}  // namespace ttt::server
