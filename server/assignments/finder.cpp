#include "server/assignments/finder.hpp"

namespace ttt::server {
namespace {

Error no_such_pupil(const Name& name) {
  return {
      ErrorCause::no_such_player, fmt::format("There is no pupil called {} there.", name.text), {.player = name.text}};
}

}  // namespace

Error needs_a_code() {
  return {ErrorCause::needs_code, "That is for the members of a class. Sign in with the code on your card."};
}

Checked<const Member*> AssignmentFinder::asker(const Session& session) const {
  const Member* own = classes_.member(session.member);
  if (own == nullptr) return needs_a_code();
  return own;
}

Checked<const Member*> AssignmentFinder::member(const Session& session,
                                                const std::optional<std::string>& player) const {
  if (!player) return asker(session);
  const auto name = parse_name_field("player", *player);
  if (!name) return name.error();
  const Member* own = classes_.member(session.member);
  const bool is_own_name = own != nullptr && (own->person->name.key == name->key || own->listed.key == name->key);
  if (!session.viewer.admin) {
    if (is_own_name) return own;
    return Error{ErrorCause::needs_admin_key, "A pupil's work is shown only to that pupil, and to the admin key."};
  }
  for (const auto& [id, school_class] : classes_.all()) {
    for (const Member& each : school_class.members) {
      if (each.person->name.key == name->key) return &each;
    }
  }
  return no_such_pupil(*name);
}

Checked<Assignment*> AssignmentFinder::assignment(const Session& session, const request::InAssignment& asked) const {
  ClassId class_id = session.viewer.admin ? 0 : session.viewer.class_id;
  if (!session.viewer.admin && class_id == 0) return needs_a_code();
  if (asked.class_name) {
    const auto found = classes_.named("class", *asked.class_name);
    if (!found) return found.error();
    if (!session.viewer.may_see_class((*found)->id)) return not_for_outsiders("assignment");
    class_id = (*found)->id;
  }
  return assignment_in(class_id, asked.assignment);
}

Checked<Assignment*> AssignmentFinder::assignment_in(ClassId class_id, const std::string& name) const {
  const auto wanted = parse_name_field("assignment", name);
  if (!wanted) return wanted.error();
  std::vector<AssignmentId> found;
  std::vector<std::string> their_classes;
  for (const auto& [id, each] : assignments_.all()) {
    if (each.name.key != wanted->key || (class_id != 0 && each.class_id != class_id)) continue;
    found.push_back(id);
    their_classes.push_back(classes_.find(each.class_id)->name.text);
  }
  if (found.size() == 1) return assignments_.find(found.front());
  if (found.empty()) {
    return Error{ErrorCause::no_such_assignment,
                 fmt::format("{} no assignment called {}. Check its spelling.",
                             class_id == 0 ? "There is" : "The class has", wanted->text),
                 {.name = wanted->text}};
  }
  return Error{ErrorCause::which_class,
               fmt::format("Several classes have an assignment called {}: {}. Say which class you mean.", wanted->text,
                           joined(their_classes, ", ")),
               {.field = "class", .name = wanted->text}};
}

Checked<AssignmentFinder::PupilsWork> AssignmentFinder::work(const Session& session, const request::InAssignment& asked,
                                                             const std::optional<std::string>& player) const {
  if (!session.viewer.admin || !player) {
    const auto own = member(session, player);
    if (!own) return own.error();
    const auto found =
        asked.class_name ? assignment(session, asked) : assignment_in((*own)->class_id, asked.assignment);
    if (!found) return found.error();
    return PupilsWork{*found, (*own)->person_id};
  }
  const auto found = assignment(session, asked);
  if (!found) return found.error();
  const auto name = parse_name_field("player", *player);
  if (!name) return name.error();
  for (const auto& [id, work] : (*found)->work) {
    if (name->text == name_for_former_member(id)) return PupilsWork{*found, id};
  }
  const Member* listed = classes_.find((*found)->class_id)->member_named(*name);
  if (listed == nullptr) return no_such_pupil(*name);
  return PupilsWork{*found, listed->person_id};
}

message::AssignmentHeading AssignmentFinder::heading_of(const Assignment& assignment) const {
  return {.assignment = assignment.name.text,
          .class_name = classes_.find(assignment.class_id)->name.text,
          .task = assignment.scheme.task.value(),
          .terms = assignment.scheme.terms,
          .created_at = assignment.created_at,
          .due = assignment.due,
          .closed = assignment.closed};
}

message::Assignment AssignmentFinder::task_of(const Assignment& assignment) const {
  const Scheme& scheme = assignment.scheme;
  return {heading_of(assignment), assignment.text, scheme.weights, scheme.puzzles, scheme.adapter, scheme.adapter_name};
}

}  // namespace ttt::server
