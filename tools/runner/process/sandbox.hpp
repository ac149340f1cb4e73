// Whether programs can be run in a sandbox here, and this program's own part inside one.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ttt::os {

/// Tries a sandbox. Returns nothing if it works, and otherwise the cause, as a clause.
std::optional<std::string> why_no_sandbox();

/// The first process in a sandbox is this program, with this as its first argument and the rest for
/// `supervise_sandbox`.
inline constexpr const char* supervisor_flag = "--supervise-sandbox";
[[noreturn]] void supervise_sandbox(const std::vector<std::string>& arguments);

}  // namespace ttt::os
