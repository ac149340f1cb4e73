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
  std::optional<Instant> next() const;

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

  void set(Deadlines& deadlines, Instant when, std::function<void()> action);
  void cancel();
  std::optional<Instant> when() const;

 private:
  Deadlines* deadlines_ = nullptr;
  Deadlines::Entries::iterator entry_;
};

}  // namespace ttt::server
