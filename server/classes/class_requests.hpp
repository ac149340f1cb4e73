// Checks and answers the teacher's requests about classes. The hub has already checked the admin key.
#pragma once

#include "server/classes/classes.hpp"

namespace ttt::server {

class ClassRequests {
 public:
  /// Gives a class's unfinished tournaments.
  using TournamentsOf = std::function<std::vector<message::TournamentHeading>(ClassId)>;

  ClassRequests(Context& context, Classes& classes, TournamentsOf tournaments_of)
      : context_(context), classes_(classes), tournaments_of_(std::move(tournaments_of)) {}

  Problem handle(Session& session, const request::CreateClass& create);
  Problem handle(Session& session, const request::Class& show);
  Problem handle(Session& session, const request::Classes& list);
  Problem handle(Session& session, const request::DeleteClass& erase);
  Problem handle(Session& session, const request::AddMembers& add);
  Problem handle(Session& session, const request::NewMembers& asked);
  Problem handle(Session& session, const request::RemoveMember& remove);
  Problem handle(Session& session, const request::NewCode& new_code);
  Problem handle(Session& session, const request::MoveMember& move);

 private:
  /// Applies `change` to a member, and answers with the class that they were in unless that refuses.
  Problem change(Session& session, const request::AtMember& at, const std::function<Problem(Member&)>& change);
  Problem check_room_for(std::size_t more, std::size_t members_now);
  Problem answer(const Session& session, const SchoolClass& school_class);

  Context& context_;
  Classes& classes_;
  TournamentsOf tournaments_of_;
};

}  // namespace ttt::server
