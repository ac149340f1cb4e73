#include "tools/runner/bots/tasks.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "common/os/event_loop.hpp"
#include "common/os/interrupts.hpp"

namespace ttt::tools {

std::optional<std::size_t> Tasks::take() {
  const std::size_t number = next_++;
  if (number >= count_ || stopped_ || os::interrupted()) return std::nullopt;
  return number;
}

void Tasks::work_on(std::size_t threads, const std::function<void()>& work) {
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min(threads, count_)) {
    workers.push_back(std::async(std::launch::async, [&] {
      try {
        const os::EventLoop loop;
        work();
      } catch (...) {
        stop();
        throw;
      }
    }));
  }
  for (auto& worker : workers) worker.get();
}

int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace ttt::tools
