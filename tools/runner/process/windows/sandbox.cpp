#include "tools/runner/process/sandbox.hpp"

#include <cstdlib>

namespace ttt::os {

std::optional<std::string> why_no_sandbox() { return "Windows has no bubblewrap"; }

void supervise_sandbox(const std::vector<std::string>& /*arguments*/) { std::exit(2); }

}  // namespace ttt::os
