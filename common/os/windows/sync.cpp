#include "common/os/sync.hpp"

#include "common/os/windows/win32.hpp"

namespace ttt::os {

void sync_file(const std::string& path) {
  const Handle file = own(CreateFileW(to_utf16(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                      nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr),
                          path);
  if (FlushFileBuffers(file.get()) == 0) throw_last_error(path);
}

// Windows has no call for this. NTFS logs changes to folders, and flushing a file writes that log.
void sync_folders_above(const std::string& /*path*/) {}

}  // namespace ttt::os
