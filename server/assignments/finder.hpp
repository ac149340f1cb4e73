// Finds the assignment and the pupil that a request names, if its sender may see them. A member sees their own class's
// assignments and their own work. The admin key sees all.
#pragma once

#include "server/assignments/assignments.hpp"

namespace ttt::server {

class AssignmentFinder {
 public:
  AssignmentFinder(Classes& classes, Assignments& assignments) : classes_(classes), assignments_(assignments) {}

  struct PupilsWork {
    Assignment* assignment = nullptr;
    PlayerId player = 0;

    const Work& work() const { return assignment->work_of(player); }
  };

  /// The member whose code the session signed in with.
  Checked<const Member*> asker(const Session& session) const;
  /// The asker, or for the admin key whoever is named.
  Checked<const Member*> member(const Session& session, const std::optional<std::string>& player) const;

  Checked<Assignment*> assignment(const Session& session, const request::InAssignment& asked) const;
  /// With `class_id` 0 it looks in every class.
  Checked<Assignment*> assignment_in(ClassId class_id, const std::string& name) const;

  /// The admin key may also name someone who has left the class.
  Checked<PupilsWork> work(const Session& session, const request::InAssignment& asked,
                           const std::optional<std::string>& player) const;

  message::AssignmentHeading heading_of(const Assignment& assignment) const;

  /// What every member may know of it, with nobody's work.
  message::Assignment task_of(const Assignment& assignment) const;

 private:
  Classes& classes_;
  Assignments& assignments_;
};

Error needs_a_code();

/// How a request names someone who has left the class, since their own name may now be another pupil's.
inline std::string name_for_former_member(PlayerId id) { return "former member " + std::to_string(id); }

}  // namespace ttt::server
