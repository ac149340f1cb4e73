#include "server/runtime/deadlines.hpp"

namespace ttt::server {

std::optional<Instant> Deadlines::next() const {
  if (entries_.empty()) return std::nullopt;
  return entries_.begin()->first;
}

bool Deadlines::fire_next(Instant now) {
  if (entries_.empty() || entries_.begin()->first > now) return false;
  // Taken out first: the action may set this timer again, or destroy it.
  const Entry due = std::move(entries_.begin()->second);
  due.timer->cancel();
  due.action();
  return true;
}

void Timer::set(Deadlines& deadlines, Instant when, std::function<void()> action) {
  cancel();
  entry_ = deadlines.entries_.emplace(when, Deadlines::Entry{this, std::move(action)});
  deadlines_ = &deadlines;
}

void Timer::cancel() {
  if (deadlines_ != nullptr) deadlines_->entries_.erase(entry_);
  deadlines_ = nullptr;
}

std::optional<Instant> Timer::when() const {
  if (deadlines_ == nullptr) return std::nullopt;
  return entry_->first;
}

}  // namespace ttt::server
