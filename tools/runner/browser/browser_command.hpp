// Which browser this computer has, and how it is started with no window and nothing of its user's.
#pragma once

#include <optional>
#include <string>

#include "tools/runner/process/command.hpp"

namespace ttt::tools {

/// The path of Edge, Chrome or Chromium. The variable TTT_BROWSER may name another of their kind.
std::optional<std::string> find_browser();

/// `folder` is new, and gets all that the browser writes.
os::Command browser_command(const std::string& browser, const std::string& folder, const std::string& url);

}  // namespace ttt::tools
