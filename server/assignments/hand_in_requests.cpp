#include "server/assignments/hand_in_requests.hpp"

#include "common/sheets/assignment_files.hpp"
#include "common/sheets/file_names.hpp"
#include "server/runtime/answers.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

message::HandInVersion version_line(const Assignment& assignment, const HandInRecord& hand_in) {
  return {hand_in.version, hand_in.at, hand_in.file, hand_in.bytes, assignment.is_late(hand_in)};
}

Error no_such_hand_in() { return {ErrorCause::no_such_version, "No such version has been handed in."}; }

}  // namespace

Problem HandInRequests::handle(Session& session, const request::Assignments& list) {
  const Viewer& viewer = session.viewer;
  if (!viewer.admin && viewer.class_id == 0) return needs_a_code();
  ClassId only = 0;
  if (list.class_name) {
    const auto found = classes_.named("class", *list.class_name);
    if (!found) return found.error();
    only = (*found)->id;
    if (!viewer.may_see_class(only)) return not_for_outsiders("list of assignments");
  }
  message::Assignments listed;
  for (const auto& [id, assignment] : assignments_.all()) {
    if (!viewer.may_see_class(assignment.class_id) || (only != 0 && assignment.class_id != only)) continue;
    message::AssignmentLine line{finder_.heading_of(assignment)};
    if (viewer.admin) {
      const std::list<Member>& members = classes_.find(assignment.class_id)->members;
      line.members = static_cast<int>(members.size());
      line.handed_in = 0;
      for (const Member& each : members) *line.handed_in += assignment.work_of(each.person_id).versions.empty() ? 0 : 1;
    }
    if (viewer.class_id == assignment.class_id) {
      const Work& own = assignment.work_of(session.member);
      line.status = own.versions.empty() ? GradeStatus::missing : own.versions.back().status;
      line.mark = own.mark();
    }
    listed.assignments.push_back(std::move(line));
  }
  std::ranges::reverse(listed.assignments);
  return context_.answer(session, listed);
}

Problem HandInRequests::handle(Session& session, const request::Assignment& show) {
  if (session.viewer.admin && session.member == 0 && !show.player) {
    const auto assignment = finder_.assignment(session, show);
    return assignment ? context_.answer(session, finder_.task_of(**assignment)) : assignment.error();
  }
  const auto found = finder_.work(session, show, show.player);
  if (!found) return found.error();
  message::Assignment shown = finder_.task_of(*found->assignment);
  const Member* member = classes_.member(found->player);
  shown.player = member != nullptr ? member->listed.text : context_.storage.player(found->player).name.text;
  shown.set_mark = found->work().set_mark;
  for (const HandInRecord& each : found->work().versions) {
    message::MarkedVersion version{version_line(*found->assignment, each), each.status, each.mark};
    workers_.describe_wait(each, version);
    shown.versions.push_back(std::move(version));
  }
  std::ranges::reverse(shown.versions);
  return context_.answer(session, shown);
}

Problem HandInRequests::check_room_for(const Work& work, PlayerId player, std::size_t bytes) {
  if (work.versions.size() >= limits::hand_in_versions) {
    return limit_error(ErrorCause::too_many_versions, limits::hand_in_versions,
                       "You may hand in {} versions for one assignment.");
  }
  for (const HandInRecord& each : work.versions) bytes += static_cast<std::size_t>(each.bytes);
  if (bytes > limits::all_versions_bytes) {
    return limit_error(
        ErrorCause::too_many_versions, limits::all_versions_bytes,
        "All your versions for one assignment may have {} bytes together. Hand in only your source files.");
  }
  if (context_.settings.disk_room() == DiskRoom::critical) return context_.disk_is_low("hand-ins");
  if (hand_ins_.take(std::to_string(player), context_.now.steady)) return std::nullopt;
  return limit_error(ErrorCause::too_soon, static_cast<std::size_t>(limits::hand_ins.interval / Millis(1000)),
                     "You have handed in many times in a row. Wait {} seconds, and try again.");
}

Problem HandInRequests::handle(Session& session, const request::HandIn& hand_in) {
  const auto found = finder_.work(session, {hand_in.assignment}, std::nullopt);
  if (!found) return found.error();
  const auto contents = uploads_.finish(session, hand_in);
  if (!contents) return contents.error();
  if (contents->empty())
    return field_error(ErrorCause::wrong_value, "data", "is empty, so there is nothing to hand in");
  constexpr std::size_t longest_file_name = 1'000;
  if (hand_in.file.size() > longest_file_name) return field_error(ErrorCause::wrong_value, "file", "is too long");
  std::string file = sheets::safe_file_name(hand_in.file);

  Assignment& assignment = *found->assignment;
  const auto receipt_for = [&](const HandInRecord& stored) {
    return context_.answer(session, message::Receipt{version_line(assignment, stored), assignment.name.text});
  };
  // So a hand-in whose receipt was lost can be sent again, and is not late for that.
  const std::deque<HandInRecord>& versions = found->work().versions;
  if (!versions.empty() && versions.back().file == file && versions.back().digest == hash_secret(*contents))
    return receipt_for(versions.back());
  if (assignment.closed)
    return Error{ErrorCause::assignment_closed, "Your teacher has closed that assignment, so it takes no more work."};
  if (auto problem = check_room_for(found->work(), found->player, contents->size())) return problem;
  return receipt_for(assignments_.add_hand_in(assignment, found->player, std::move(file), *contents));
}

Checked<const HandInRecord*> HandInRequests::version_asked_for(const Session& session,
                                                               const request::AtVersion& asked) const {
  const auto found = finder_.work(session, asked, asked.player);
  if (!found) return found.error();
  const std::deque<HandInRecord>& versions = found->work().versions;
  if (versions.empty()) return no_such_hand_in();
  const auto wanted =
      std::ranges::find(versions, asked.version.value_or(versions.back().version), &HandInRecord::version);
  if (wanted == versions.end()) return no_such_hand_in();
  return &*wanted;
}

Problem HandInRequests::handle(Session& session, const request::LoadHandIn& load) {
  const auto found = version_asked_for(session, load);
  if (!found) return found.error();
  const auto read = [hand_in = **found, as_text = load.as_text.value_or(false)](Archive& archive) -> Checked<Encoded> {
    const auto contents = archive.coursework().file(hand_in.id);
    if (!contents) return no_such_hand_in();
    message::HandInFile answer{hand_in.file};
    if (as_text) {
      answer.sources = sheets::sources_of(hand_in.file, *contents);
    } else {
      answer.data = to_base64(*contents);
    }
    return Encoded{json_of(answer)};
  };
  return answer_from_history(context_, session, read);
}

Problem HandInRequests::handle(Session& session, const request::LoadFeedback& load) {
  const auto found = version_asked_for(session, load);
  if (!found) return found.error();
  const auto read = [id = (*found)->id, version = (*found)->version](Archive& archive) -> Checked<Encoded> {
    const auto page = archive.coursework().feedback_page(id);
    if (!page) return Error{ErrorCause::not_marked_yet, "That version has not been marked yet."};
    return Encoded{json_of(message::Feedback{version, *page})};
  };
  return answer_from_history(context_, session, read);
}

}  // namespace ttt::server
