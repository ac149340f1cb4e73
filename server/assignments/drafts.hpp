// The code that members write in the lab. Each save is a version, and each member has one run of them for each
// assignment, and one for none.
#pragma once

#include "server/assignments/finder.hpp"

namespace ttt::server {

/// Chooses the version to give up when there are too many. `versions` are newest first. The latest few stay, and the
/// rest are kept further apart the older they are.
int version_to_drop(const std::vector<message::CodeVersion>& versions);

class Drafts {
 public:
  Drafts(Context& context, const AssignmentFinder& finder) : context_(context), finder_(finder) {}

  Problem handle(Session& session, const request::SaveCode& save);
  Problem handle(Session& session, const request::LoadCode& load);
  Problem handle(Session& session, const request::CodeVersions& list);

 private:
  Checked<DraftPlace> place_of(const Session& session, const request::AtCode& asked) const;

  Context& context_;
  const AssignmentFinder& finder_;
  CourseworkStorage& storage_ = context_.storage.coursework();
  AddressRates saves_{limits::code_saves};
};

}  // namespace ttt::server
