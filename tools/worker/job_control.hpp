// What a worker's main thread and the thread of one job share.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <stdexcept>

#include "common/protocol/worker_messages.hpp"

namespace ttt::tools {

struct Upload {
  std::string name;
  std::string bytes;
};

/// A job throws this for a hand-in that this computer cannot run, and any other exception for any other failure.
struct CannotRun : std::runtime_error {
  CannotRun(std::int64_t its_hand_in, const std::string& why) : std::runtime_error(why), hand_in(its_hand_in) {}
  std::int64_t hand_in;
};

class JobControl {
 public:
  /// The job ends at its next move.
  void stop() { is_stopped_ = true; }
  bool is_stopped() const { return is_stopped_; }

  /// Throws if the job has been stopped.
  void note_progress(const std::string& doing) {
    if (is_stopped_) throw std::runtime_error("stopped");
    const std::lock_guard lock(mutex_);
    progress_ = doing;
  }

  std::string progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

 private:
  std::atomic<bool> is_stopped_{false};
  mutable std::mutex mutex_;
  std::string progress_;
};

}  // namespace ttt::tools
