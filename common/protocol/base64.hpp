// Bytes as text, for a file within a line of JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ttt {

std::string to_base64(std::string_view bytes);

/// Nothing if it is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace ttt
