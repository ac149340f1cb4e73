// Takes hand-ins, and shows each pupil their own: its versions, its files and its feedback.
#pragma once

#include "server/assignments/workers.hpp"

namespace ttt::server {

class HandInRequests {
 public:
  HandInRequests(Context& context, Classes& classes, Assignments& assignments, const AssignmentFinder& finder,
                 Uploads& uploads, const Workers& workers)
      : context_(context),
        classes_(classes),
        assignments_(assignments),
        finder_(finder),
        uploads_(uploads),
        workers_(workers) {}

  Problem handle(Session& session, const request::Assignments& list);
  Problem handle(Session& session, const request::Assignment& show);
  Problem handle(Session& session, const request::HandIn& hand_in);
  Problem handle(Session& session, const request::LoadHandIn& load);
  Problem handle(Session& session, const request::LoadFeedback& load);

 private:
  Checked<const HandInRecord*> version_asked_for(const Session& session, const request::AtVersion& asked) const;
  Problem check_room_for(const Work& work, PlayerId player, std::size_t bytes);

  Context& context_;
  Classes& classes_;
  Assignments& assignments_;
  const AssignmentFinder& finder_;
  Uploads& uploads_;
  const Workers& workers_;
  AddressRates hand_ins_{limits::hand_ins};
};

}  // namespace ttt::server
