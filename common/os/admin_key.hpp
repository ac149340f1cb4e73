// Where a server keeps the admin key that it made, so that `ttt` on the same machine can find it.
#pragma once

#include <optional>
#include <system_error>

#include "common/os/files.hpp"
#include "common/os/system.hpp"

namespace ttt::os {

inline std::string own_admin_key_file() { return path_in(data_folder(), "admin-key"); }

inline std::optional<std::string> read_admin_key(const std::string& path) {
  try {
    const std::string text = read_file(path, 1024);
    const std::string key = text.substr(0, text.find_first_of("\r\n"));
    return key.empty() ? std::nullopt : std::optional(key);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

/// The key of the server that systemd runs. It is not looked for on Windows, where anyone could make that folder.
inline std::optional<std::string> service_admin_key() {
  return is_windows ? std::nullopt : read_admin_key("/var/lib/ttt/admin-key");
}

}  // namespace ttt::os
