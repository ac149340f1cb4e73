// Copies the write-ahead log into the data file on a thread of its own, since that waits for the disk.
//
// Before 3.51.3, SQLite can lose a commit if a checkpoint starts on a log that is already copied whole, just as another
// connection starts the log afresh. Here a checkpoint starts only after a commit has added to the log, and no other
// connection makes one, so the log is never in that state.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/store/database.hpp"

namespace ttt::server {

class Checkpointer {
 public:
  /// `reading` is held by whoever reads on another thread. The log cannot start afresh under a reader.
  Checkpointer(Database& writer, std::mutex& reading);
  ~Checkpointer();

  /// On the writer's thread.
  void after_commit();

 private:
  enum class Stage : std::uint8_t { idle, copying, copied, stopping };

  void run();

  Database& writer_;
  Database own_;
  std::mutex& reading_;
  int log_pages_ = 0;  ///< After the latest commit, or 0 if that added none.
  std::mutex mutex_;
  std::condition_variable changed_;
  Stage stage_ = Stage::idle;
  std::thread thread_;
};

}  // namespace ttt::server
