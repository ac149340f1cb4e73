// The flags that say how a command prints.
#pragma once

#include "client/terminal/output.hpp"
#include "common/cli/command.hpp"

namespace ttt::commands {

inline void add_plain_flag(cli::Command& command, bool& plain) {
  command.add_flag("--plain", plain, "Lines of text, as for a screen reader").from_environment();
}

/// Returns the output that --json chooses.
inline const client::Output& add_json_flag(cli::Command& command) {
  auto& output = command.make<client::Output>();
  command.add_flag("--json", output.json, "Print JSON");
  return output;
}

inline void add_semicolons_flag(cli::Command& command, bool& semicolons) {
  command.add_flag("--semicolons", semicolons, "For a spreadsheet that uses semicolons and decimal commas")
      .from_environment();
}

}  // namespace ttt::commands
