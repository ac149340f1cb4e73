// The sessions that have a request to be served, in the order that gives each party a fair share of the hub's time.
#pragma once

#include "server/runtime/session.hpp"

namespace ttt::server {

class RequestQueue {
 public:
  /// Call it whenever `session.may_be_served()` may have changed. A session's party may change only during its turn.
  void update(Session& session) {
    if (!session.may_be_served()) {
      remove(session);
    } else if (!session.turn) {
      session.turn = queue_.add(session.party, session.time_used, {}, &session);
    }
  }

  void remove(Session& session) {
    if (const auto turn = std::exchange(session.turn, std::nullopt)) queue_.remove(session.party, *turn);
  }

  bool empty() const { return !queue_.has_ready(); }

  /// The next to be served, which leaves the queue. Its party waits until `charge`.
  Session& take() {
    Session& next = *queue_.take().item;
    next.turn.reset();
    being_served_ = next.party;
    return next;
  }

  /// For the session that was taken. Null if it has ended.
  void charge(Session* session, Nanos cost) {
    if (session != nullptr) {
      // A teacher's requests are costly, and must not wait behind every pupil's for that.
      constexpr Nanos most_for_an_admin = std::chrono::microseconds(20);
      if (session->viewer.admin) cost = std::min(cost, most_for_an_admin);
      remove(*session);
      queue_.charge_own(session->time_used, cost);
      update(*session);
    }
    queue_.charge(being_served_, cost);
  }

 private:
  FairQueue<Session*> queue_;
  Party being_served_;
};

}  // namespace ttt::server
