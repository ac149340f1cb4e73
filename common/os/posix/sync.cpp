#include "common/os/sync.hpp"

#include <fcntl.h>

#include <filesystem>

#include "common/os/posix/descriptor.hpp"

namespace ttt::os {

void sync_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) throw_errno(path);
  sync_folders_above(path);
}

// A folder that this user may not read is not one that we made, and some file systems have no sync for folders.
void sync_folders_above(const std::string& path) {
  for (auto above = std::filesystem::canonical(path); above.has_relative_path();) {
    above = above.parent_path();
    const Descriptor folder(open(above.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder && fsync(folder.get()) != 0 && (errno == EIO || errno == ENOSPC)) throw_errno(above);
  }
}

}  // namespace ttt::os
