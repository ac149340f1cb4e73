// Every timeout of the hub, in one ordered set.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "common/game/types.hpp"

namespace ttt::server {

class Timer;

class Deadlines {
 public:
  std::optional<Instant> next() const {
    return entries_.empty() ? std::nullopt : std::optional(entries_.begin()->first);
  }

  /// Runs the earliest action that is due at `now`. False if there is none.
  bool fire_next(Instant now);

 private:
  friend class Timer;
  struct Entry {
    Timer* timer;
    std::function<void()> action;
  };
  using Entries = std::multimap<Instant, Entry>;
  Entries entries_;
};

/// At most one deadline. It is cancelled with its owner, so its action may use the owner freely.
class Timer {
 public:
  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { cancel(); }

  void set(Deadlines& deadlines, Instant when, std::function<void()> action) {
    cancel();
    entry_ = deadlines.entries_.emplace(when, Deadlines::Entry{this, std::move(action)});
    deadlines_ = &deadlines;
  }

  void cancel() {
    if (deadlines_ != nullptr) deadlines_->entries_.erase(entry_);
    deadlines_ = nullptr;
  }

  std::optional<Instant> when() const { return deadlines_ != nullptr ? std::optional(entry_->first) : std::nullopt; }

 private:
  Deadlines* deadlines_ = nullptr;
  Deadlines::Entries::iterator entry_;
};

inline bool Deadlines::fire_next(Instant now) {
  if (entries_.empty() || entries_.begin()->first > now) return false;
  // Taken out first: the action may set this timer again, or destroy it.
  const Entry due = std::move(entries_.begin()->second);
  due.timer->cancel();
  due.action();
  return true;
}

}  // namespace ttt::server
