// Reads text in which a byte may be written as a prefix and two hexadecimal digits, such as %20 in a URL.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace ttt {

/// A prefix that is not followed by two digits is left as it is.
inline std::string decode_hex_escapes(std::string_view text, std::string_view prefix = "%") {
  const std::size_t escape_size = prefix.size() + 2;
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        text.starts_with(prefix) && text.size() >= escape_size &&
        std::from_chars(&text[prefix.size()], text.data() + escape_size, byte, 16).ptr == text.data() + escape_size;
    decoded += is_escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(is_escape ? escape_size : 1);
  }
  return decoded;
}

}  // namespace ttt
