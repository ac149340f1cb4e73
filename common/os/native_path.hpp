// Between UTF-8 and std::filesystem's paths, for this folder alone.
#pragma once

#include <filesystem>
#include <string>

namespace ttt::os {

inline std::filesystem::path native_path(const std::string& path) { return std::u8string(path.begin(), path.end()); }

inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace ttt::os
