// The code that members write in the lab. Each save is a version, and each member has one run of them for each
// assignment, and one for none.
#pragma once

#include "server/assignments/finder.hpp"

namespace ttt::server {

class Drafts {
 public:
  Drafts(Context& context, const AssignmentFinder& finder) : context_(context), finder_(finder) {}

  Problem handle(Session& session, const request::SaveCode& save);
  Problem handle(Session& session, const request::LoadCode& load);
  Problem handle(Session& session, const request::CodeVersions& list);

 private:
  Checked<DraftPlace> place_of(const Session& session, const request::AtCode& asked) const;
  /// Deletes a version if there are too many. They are kept further apart the older they are, but one with work that
  /// the next does not have, such as the side of a conflict that was not chosen, outlasts its neighbours.
  void thin_out(DraftPlace place);

  Context& context_;
  const AssignmentFinder& finder_;
  CourseworkStorage& storage_ = context_.storage.coursework();
  AddressRates saves_{limits::code_saves};
};

}  // namespace ttt::server
