// Commands as this system's users type them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/os/system.hpp"

namespace ttt::os {

inline constexpr const char* python_command = is_windows ? "py" : "python3";

/// Honours quotes, and expands nothing. A backslash escapes as in sh, but on Windows it is part of a path.
/// Throws std::invalid_argument if a quote is not closed.
std::vector<std::string> split_command(std::string_view command);

/// Quotes one word of a command that is shown for the user to type.
std::string quoted_for_shell(const std::string& text);

}  // namespace ttt::os
