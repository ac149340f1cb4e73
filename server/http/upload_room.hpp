// The memory that the bodies of all requests share, so that many uploads at once take no more than two.
#pragma once

#include <cstddef>
#include <memory>

#include "common/os/memory.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::server {

/// A copy stands for the same room. It is for the hub's thread only.
class UploadRoom {
 public:
  /// Its bytes are free again when it goes, which may be after the room has.
  using Share = std::shared_ptr<const void>;

  /// Null if that many bytes are not free now.
  Share take(std::size_t bytes) const {
    if (bytes > *free_bytes_) return nullptr;
    *free_bytes_ -= bytes;
    return {free_bytes_.get(), [free_bytes = free_bytes_, bytes](const void*) { *free_bytes += bytes; }};
  }

 private:
  std::shared_ptr<std::size_t> free_bytes_ = std::make_shared<std::size_t>(2 * limits::http_body_bytes);
};

/// For the thread that has read an upload, so that what one took does not add to what the next takes.
inline void tidy_up_after_upload() { os::release_free_memory(); }

}  // namespace ttt::server
