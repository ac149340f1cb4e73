#include "server/ladders/ladder_requests.hpp"

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

ClassSnapshot::Pupil pupil_of(const Member& member) {
  return {{member.person_id, member.names_of(*member.person)}, {member.bot_id, member.names_of(*member.bot)}};
}

}  // namespace

ClassSnapshot LadderRequests::snapshot_of(const SchoolClass& school_class) const {
  ClassSnapshot snapshot{.cache = cache_, .id = school_class.id, .name = school_class.name.text};
  for (const Member& member : school_class.members) snapshot.pupils.push_back(pupil_of(member));
  return snapshot;
}

Problem LadderRequests::handle(Session& session, const request::Ladder& ladder) {
  const auto terms = resolve(ladder.board);
  if (!terms) return terms.error();
  const auto found = classes_.named("class", ladder.class_name);
  if (!found) return found.error();
  if (!session.viewer.may_see_class((*found)->id)) return not_for_outsiders("ladder");
  const message::LadderKind kind{ladder.bots.value_or(false), terms->rules};
  return answer_from_history(context_, session, [snapshot = snapshot_of(**found), kind](Archive& archive) {
    return Encoded{json_of(ladder_of(archive, snapshot, kind))};
  });
}

// A member's ratings list their private games too, so they are only for the member and the teacher.
Checked<const Member*> LadderRequests::member_asked_about(const Session& session,
                                                          const request::Ratings& ratings) const {
  const Member* own = classes_.member(session.member);
  if (!ratings.player) {
    if (own != nullptr) return own;
    return Error{ErrorCause::not_a_member, "Only a member of a class has ratings. Sign in with your code."};
  }
  const auto name = parse_name_field("player", *ratings.player);
  if (!name) return name.error();
  const PlayerHold player = players_.holder_of(*name);
  const Member* named = player ? player->member : nullptr;
  if (!session.viewer.admin && (named == nullptr || named != own))
    return Error{ErrorCause::needs_admin_key, "Another member's ratings need the server's admin key."};
  if (named == nullptr)
    return Error{ErrorCause::no_such_player, "No member of a class has that name.", {.player = name->text}};
  return named;
}

Problem LadderRequests::handle(Session& session, const request::Ratings& ratings) {
  const auto member = member_asked_about(session, ratings);
  if (!member) return member.error();
  const auto read = [snapshot = snapshot_of(*classes_.find((*member)->class_id)), pupil = pupil_of(**member)](
                        Archive& archive) { return Encoded{json_of(ratings_of(archive, snapshot, pupil))}; };
  return answer_from_history(context_, session, read);
}

Problem LadderRequests::handle(Session& session, const request::ClassReport& report) {
  const auto found = classes_.named("class", report.class_name);
  if (!found) return found.error();
  ClassSnapshot with_marks = snapshot_of(**found);
  for (const auto& [id, assignment] : assignments_.all()) {
    // A pupil who was moved from another class brings their marks along.
    const bool is_its_own = assignment.class_id == (*found)->id;
    const auto has_a_mark = [&task = assignment](const ClassSnapshot::Pupil& pupil) {
      return task.work_of(pupil.person.id).mark().has_value();
    };
    if (!is_its_own && std::ranges::none_of(with_marks.pupils, has_a_mark)) continue;
    with_marks.assignments.push_back(is_its_own ? assignment.name.text
                                                : assignment.name.text + " in " +
                                                      classes_.find(assignment.class_id)->name.text);
    for (ClassSnapshot::Pupil& pupil : with_marks.pupils)
      pupil.marks.push_back(assignment.work_of(pupil.person.id).mark());
  }
  const auto read = [snapshot = std::move(with_marks), finished = finished_.cache()](Archive& archive) {
    return Encoded{json_of(report_of(archive, snapshot, *finished))};
  };
  return answer_from_history(context_, session, read);
}

}  // namespace ttt::server
