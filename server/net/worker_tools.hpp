// One worker thread's view of the history, and its engine, which thinks for less time the more jobs are waiting.
#pragma once

#include <atomic>

#include "engine/engine.hpp"
#include "server/runtime/job.hpp"

namespace ttt::server {

class WorkerTools final : public JobTools {
 public:
  void open_history(std::unique_ptr<Archive> archive) { archive_ = std::move(archive); }

  /// `share` is the part of its usual time that the job may have, and `waited` how long it was in the queue.
  void begin_job(double share, Millis waited);

  /// Cuts the present job's search short. Any thread may call it.
  void stop() { stopped_ = true; }

  Cell choose_move(const Search& search) override;
  std::vector<Cell> choose_opening(const Terms& terms) override;
  message::Analysis analyse(const GameRecord& game) override;
  Archive& archive() override { return *archive_; }

 private:
  engine::Effort effort_within(Millis usual, Millis least);

  engine::Engine engine_{std::random_device{}()};
  std::mt19937_64 seeds_{std::random_device{}()};
  std::unique_ptr<Archive> archive_;
  double share_ = 1;
  Millis waited_{};
  std::atomic<bool> stopped_{false};
};

}  // namespace ttt::server
