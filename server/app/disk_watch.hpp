// How much room is left on the data file's disk.
#pragma once

#include <algorithm>
#include <string>

#include "server/runtime/context.hpp"

#include "common/os/files.hpp"

namespace ttt::server {

class DiskWatch {
 public:
  explicit DiskWatch(std::string file) : file_(std::move(file)) {}

  /// A disk that does not say how full it is has enough.
  DiskRoom operator()() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return room_;
    next_look_ = now + Millis(100);
    const auto disk = os::disk_space(file_);
    if (!disk) return room_ = DiskRoom::enough;
    const std::uint64_t reserve = std::min<std::uint64_t>(limits::disk_reserve_bytes, disk->capacity / 4);
    if (disk->available >= reserve) return room_ = DiskRoom::enough;
    return room_ = disk->available >= reserve / 2 ? DiskRoom::low : DiskRoom::critical;
  }

 private:
  std::string file_;
  std::chrono::steady_clock::time_point next_look_;
  DiskRoom room_ = DiskRoom::enough;
};

}  // namespace ttt::server
