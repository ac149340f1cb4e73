// Runs a tool, such as a compiler, for up to a minute of its own time.
#pragma once

#include "tools/runner/process/command.hpp"

namespace ttt::tools {

struct ToolRun {
  bool succeeded = false;
  std::string output;
  std::string errors;  ///< The start of its standard error, and how it ended if it did not exit.
};

/// Throws std::runtime_error if it cannot be started, or at an interrupt.
ToolRun run_to_end(const os::Command& command);

}  // namespace ttt::tools
