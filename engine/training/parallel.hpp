// Shares numbered jobs among threads.
#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace ttt::training {

/// Calls `job` with each number from 0 up to `count`.
template <class Job>
void in_parallel(std::size_t count, unsigned threads, const Job& job) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers;
  for (unsigned thread = 0; thread < threads; ++thread) {
    workers.push_back(std::async(std::launch::async, [&] {
      for (std::size_t number = next++; number < count; number = next++) job(number);
    }));
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace ttt::training
