// Where a server keeps the admin key that it made, so that `ttt` on the same machine can find it.
#pragma once

#include <optional>
#include <system_error>

#include "common/posix/files.hpp"

namespace ttt::posix {

inline std::filesystem::path own_admin_key_file() { return data_folder() / "admin-key"; }

/// That of the server that systemd runs.
inline std::filesystem::path service_admin_key_file() { return "/var/lib/ttt/admin-key"; }

inline std::optional<std::string> read_admin_key(const std::filesystem::path& path) {
  try {
    const std::string text = read_file(path, 1024);
    const std::string key = text.substr(0, text.find_first_of("\r\n"));
    return key.empty() ? std::nullopt : std::optional(key);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace ttt::posix
