// Shares numbered tasks among threads, each of which has an event loop for the programs that it runs.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

namespace ttt::tools {

class Tasks {
 public:
  explicit Tasks(std::size_t count) : count_(count) {}

  /// Returns the number of a task that nobody has taken, or nothing after the last, `stop`, or an interrupt.
  std::optional<std::size_t> take();

  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }

  /// Calls `work` on each of that many threads, and waits for all. If one throws, the tasks stop, and so does this.
  void work_on(std::size_t threads, const std::function<void()>& work);

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_{0};
  std::atomic<bool> stopped_{false};
};

int core_count();

}  // namespace ttt::tools
