// A private file that stays locked until this object or its process is gone. It can still be read and written.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace ttt::os {

class FileLock {
 public:
  /// Creates the file and its folders if need be. Nothing if someone else holds the lock. Throws std::system_error.
  static std::optional<FileLock> try_lock(const std::string& path);

  /// Whether a file is on a network drive. The answer is right only while someone holds the file's lock.
  static bool is_on_network_drive(const std::string& path);

 private:
  explicit FileLock(std::shared_ptr<const void> open_file) : open_file_(std::move(open_file)) {}
  std::shared_ptr<const void> open_file_;
};

}  // namespace ttt::os
