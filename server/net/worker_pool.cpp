#include "server/net/worker_pool.hpp"

#include "common/os/system.hpp"

namespace ttt::server {
namespace {

/// On a shared core, the hub then need not wait for the rest of a worker's time slice. A yield gives up the whole
/// slice, so a worker that yielded after every small job would do only a few dozen a second beside a busy hub.
constexpr Nanos work_between_yields = std::chrono::milliseconds(1);

}  // namespace

WorkerPool::WorkerPool(unsigned threads, Storage* storage, OnFinished on_finished)
    : on_finished_(std::move(on_finished)) {
  while (workers_.size() < threads) workers_.emplace_back();
  for (Worker& worker : workers_) {
    if (storage != nullptr) worker.tools.open_history(storage->open_archive());
  }
  for (Worker& worker : workers_) worker.thread = std::thread([this, &worker] { run(worker); });
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    for (Worker& worker : workers_) worker.tools.stop();
  }
  wake_.notify_all();
  for (Worker& worker : workers_) worker.thread.join();
}

void WorkerPool::add(Job job) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(job.ticket, Waiting{Clock::now() - job.waited, std::move(job.work), job.behind});
  }
  wake_.notify_one();
}

void WorkerPool::cancel(const Ticket& ticket) {
  const std::lock_guard lock(mutex_);
  waiting_.erase(ticket);
  for (Worker& worker : workers_) {
    if (worker.ticket == ticket) worker.tools.stop();
  }
}

void WorkerPool::run(Worker& worker) {
  os::yield_to_others();
  Nanos worked_since_yield{};
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    const auto next = waiting_.extract(waiting_.begin());
    const Clock::time_point start = Clock::now();
    const double partys_share =
        static_cast<double>(workers_.size()) / static_cast<double>(workers_.size() + waiting_.size());
    const double share = partys_share / static_cast<double>(next.mapped().behind + 1);
    worker.ticket = next.key();
    worker.tools.begin_job(share, std::chrono::ceil<Millis>(start - next.mapped().since));
    lock.unlock();

    next.mapped().work(worker.tools);
    const Nanos took = Clock::now() - start;
    on_finished_(next.key(), took);
    worked_since_yield += took;
    if (worked_since_yield >= work_between_yields) {
      worked_since_yield = {};
      std::this_thread::yield();
    }
  }
}

}  // namespace ttt::server
