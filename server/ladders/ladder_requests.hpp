// Answers the requests about a class's ladders and results. Each answer is a job.
#pragma once

#include "server/assignments/assignments.hpp"
#include "server/classes/classes.hpp"
#include "server/ladders/class_reports.hpp"
#include "server/tournaments/finished_tournaments.hpp"

namespace ttt::server {

class LadderRequests {
 public:
  LadderRequests(Context& context, Players& players, Classes& classes, const FinishedTournaments& finished,
                 const Assignments& assignments)
      : context_(context), players_(players), classes_(classes), finished_(finished), assignments_(assignments) {}

  /// Call it when any rated game has changed or gone, so that no kept ladder is used.
  void changed() { context_.jobs.discard(std::exchange(cache_, std::make_shared<LadderCache>())); }

  Problem handle(Session& session, const request::Ladder& ladder);
  Problem handle(Session& session, const request::Ratings& ratings);
  Problem handle(Session& session, const request::ClassReport& report);

 private:
  Checked<const Member*> member_asked_about(const Session& session, const request::Ratings& ratings) const;
  ClassSnapshot snapshot_of(const SchoolClass& school_class) const;

  Context& context_;
  Players& players_;
  Classes& classes_;
  const FinishedTournaments& finished_;
  const Assignments& assignments_;
  std::shared_ptr<LadderCache> cache_ = std::make_shared<LadderCache>();
};

}  // namespace ttt::server
