// Which positions the threads of a search are in at this moment, so that each can take a different move.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace ttt::engine {

/// Two positions may land in the same slot. One is then forgotten, and the only cost is that it is searched twice.
class BusyPositions {
 public:
  bool contains(std::uint64_t hash) { return slot_of(hash).load(std::memory_order_relaxed) == hash; }
  void add(std::uint64_t hash) { slot_of(hash).store(hash, std::memory_order_relaxed); }
  void remove(std::uint64_t hash) { slot_of(hash).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& slot_of(std::uint64_t hash) { return slots_[hash % slots_.size()]; }

  std::array<std::atomic<std::uint64_t>, 8'192> slots_{};
};

}  // namespace ttt::engine
