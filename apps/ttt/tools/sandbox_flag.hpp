// The flag that `ttt grade` and `ttt worker` choose a sandbox with.
#pragma once

#include "common/cli/command.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::commands {

struct SandboxFlag {
  std::string name;

  cli::Option add_to(cli::Command& command) {
    return command.add_option("--sandbox", "KIND", name, "bubblewrap or browser (default: the first that works)")
        .one_of(words(tools::SandboxKind{}));
  }

  std::optional<tools::SandboxKind> kind() const { return from_word<tools::SandboxKind>(name); }
};

}  // namespace ttt::commands
