// The compiler and the interpreter of a language, as this machine has them.
#pragma once

#include <vector>

#include "common/protocol/expected.hpp"
#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

struct Toolchain {
  std::string compiler;  ///< For Python and JavaScript, the interpreter.
  std::string java;
  std::vector<std::string> readable;  ///< What a sandbox must show of it, if it is not the system's own.
};

/// The error is a sentence that names what is missing.
Expected<Toolchain, std::string> find_toolchain(Language language, bool for_sandbox);

}  // namespace ttt::tools
