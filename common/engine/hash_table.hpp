// Storage for what a search knows of positions, by hash.
#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace ttt::engine {

/// All bytes zero must mean an unused Entry. The system hands such pages over only as they are touched, so a large
/// table costs a short search nothing.
template <class Entry>
class HashTable {
 public:
  explicit HashTable(std::size_t bytes)
      : size_(std::bit_floor(bytes / sizeof(Entry))), memory_(std::calloc(bytes + cache_line, 1), std::free) {
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    std::size_t room = bytes + cache_line;
    entries_ = static_cast<Entry*>(std::align(cache_line, bytes, start, room));
  }

  Entry& operator[](std::uint64_t hash) { return entries_[hash & (size_ - 1)]; }
  std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t cache_line = 64;

  std::size_t size_;
  std::unique_ptr<void, void (*)(void*)> memory_;
  Entry* entries_ = nullptr;
};

}  // namespace ttt::engine
