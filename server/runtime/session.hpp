// What the hub knows of one connection.
#pragma once

#include <algorithm>
#include <list>

#include "common/protocol/limits.hpp"
#include "server/runtime/deadlines.hpp"
#include "server/runtime/jobs.hpp"

namespace ttt::server {

struct Player;

struct Input {
  std::string line;
  Instant arrived;
  bool is_the_end = false;  ///< Of the connection's input. It has no line.
  Problem why_it_ended;
};

/// What the connection has sent that has not had its turn yet.
class Backlog {
 public:
  bool empty() const { return inputs_.empty(); }
  std::size_t bytes() const { return bytes_; }
  const Input& front() const { return inputs_.front(); }

  void push(Input input) {
    bytes_ += input.line.size();
    inputs_.push_back(std::move(input));
  }

  void pop() {
    bytes_ -= inputs_.front().line.size();
    inputs_.pop_front();
  }

 private:
  std::list<Input> inputs_;  ///< Unlike a deque, it takes no memory while it is empty.
  std::size_t bytes_ = 0;
};

/// How many more requests a connection may make.
class Allowance {
 public:
  /// False when the request is one too many.
  bool spend(Instant now) {
    full_at_ = std::max(full_at_, now) + cost;
    return full_at_ - now <= cost * limits::request_burst;
  }
  void refill() { full_at_ = {}; }

 private:
  static constexpr Millis cost{1000 / limits::requests_a_second};
  Instant full_at_;
};

struct Session {
  ConnectionId connection = ConnectionId::none;
  std::string address;
  bool greeted = false;
  Viewer viewer;
  Party party;
  int wrong_secrets = 0;
  std::shared_ptr<Player> player;  ///< Null for a guest.
  PlayerId member = 0;             ///< The person whose code or token it signed in with, if any.
  bool follows_code = false;       ///< It has loaded the member's code, and so is told when that is saved elsewhere.
  bool is_worker = false;
  std::optional<Name> seated_in;  ///< For a worker's bot in the finals: the one tournament that it may play in.
  Allowance allowance;
  Timer hello_deadline;
  JobSlot history;
  JobSlot analysis;

  Backlog backlog;
  std::optional<QueuePlace> turn;  ///< Its place in `RequestQueue`, while it is there.
  FairShare::Account time_used;
  bool last_move_refused = false;

  // While any of these three is set, the requests in the backlog wait.
  std::optional<std::string> postponed_id;  ///< Of a request that is still to be answered. Empty if it had none.
  Timer delay;
  bool behind_with_reading = false;

  bool was_delayed = false;  ///< Whether the first request of the backlog has had its delay.

  bool held_up() const { return postponed_id || delay.when() || behind_with_reading; }
  bool may_be_served() const { return !backlog.empty() && !held_up(); }
};

}  // namespace ttt::server
