// A fixed number of low-priority threads that run the jobs of one lane.
#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "server/net/worker_tools.hpp"
#include "server/records/storage.hpp"

namespace ttt::server {

class WorkerPool {
 public:
  /// Called on a worker's thread, with the time that the job took.
  using OnFinished = std::function<void(const Ticket&, Nanos)>;

  /// With a `storage`, each thread can read its history.
  WorkerPool(unsigned threads, Storage* storage, OnFinished on_finished);
  ~WorkerPool();

  void add(Job job);

  /// Drops the job if it is waiting, and cuts its search short if it is running.
  void cancel(const Ticket& ticket);

 private:
  using Clock = std::chrono::steady_clock;
  struct Waiting {
    Clock::time_point since;
    std::function<void(JobTools&)> work;
    std::size_t behind = 0;
  };
  struct Worker {
    WorkerTools tools;
    Ticket ticket;
    std::thread thread;
  };

  void run(Worker& worker);

  OnFinished on_finished_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<Ticket, Waiting> waiting_;
  bool closing_ = false;
  std::list<Worker> workers_;
};

}  // namespace ttt::server
