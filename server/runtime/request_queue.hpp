// The sessions that have a request to be served, in the order that gives each party a fair share of the hub's time.
#pragma once

#include "server/runtime/session.hpp"

namespace ttt::server {

class RequestQueue {
 public:
  /// Call it whenever `session.may_be_served()` may have changed. A session's party may change only during its turn.
  void update(Session& session);
  void remove(Session& session);

  bool empty() const { return !queue_.has_ready(); }
  /// The next to be served, which leaves the queue. Its party waits until `charge`.
  Session& take();
  /// For the session that was taken. Null if it has ended.
  void charge(Session* session, Nanos cost);

 private:
  FairQueue<Session*> queue_;
  Party being_served_;
};

}  // namespace ttt::server
