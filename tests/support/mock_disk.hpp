// A SQLite VFS whose disk keeps only what was synced. While one exists, every database that is opened is on it.
#pragma once

#include <functional>
#include <memory>

namespace ttt::test {

class MockDisk {
 public:
  MockDisk();
  MockDisk(const MockDisk&) = delete;
  MockDisk& operator=(const MockDisk&) = delete;
  ~MockDisk();

  /// From now on nothing counts, so that databases can be closed as if their process had never got that far.
  void stop();
  /// The same, just before this thread's next sync, or after that many more.
  void stop_at_sync(int syncs_before = 0);
  bool stopped() const;

  // These two need it stopped, and every database closed.

  /// Of the writes that were not synced, only those are left for which `survives` says so.
  void come_back_from_power_cut(const std::function<bool()>& survives = [] { return false; });
  /// Every write is left, but is no more synced than it was.
  void come_back_from_kill();

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace ttt::test
