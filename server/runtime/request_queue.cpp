#include "server/runtime/request_queue.hpp"

namespace ttt::server {

void RequestQueue::update(Session& session) {
  if (!session.may_be_served()) {
    remove(session);
  } else if (!session.turn) {
    session.turn = queue_.add(session.party, session.time_used, {}, &session);
  }
}

void RequestQueue::remove(Session& session) {
  if (const auto turn = std::exchange(session.turn, std::nullopt)) queue_.remove(session.party, *turn);
}

Session& RequestQueue::take() {
  Session& next = *queue_.take().item;
  next.turn.reset();
  being_served_ = next.party;
  return next;
}

void RequestQueue::charge(Session* session, Nanos cost) {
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

}  // namespace ttt::server
