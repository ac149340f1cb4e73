// Joins texts. fmt::join would need fmt/format.h, which is slow to compile.
#pragma once

#include <string>
#include <string_view>

namespace ttt::client {

std::string joined(const auto& texts, std::string_view separator) {
  std::string all;
  for (const auto& text : texts) all.append(separator).append(text);
  return all.erase(0, separator.size());
}

}  // namespace ttt::client
