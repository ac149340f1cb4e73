// The memory that the bodies of all requests share, so that many uploads take no more than the two largest would.
#pragma once

#include <cstddef>
#include <memory>

#include "common/protocol/limits.hpp"

namespace ttt::server {

/// Only the hub's thread may use it.
class UploadRoom {
 public:
  /// Destroying a share frees its bytes. It may outlive the room.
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

}  // namespace ttt::server
