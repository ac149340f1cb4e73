// The flags that the commands under `ttt tournament` and `ttt class` share.
#pragma once

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "tools/admin/export_file.hpp"
#include "tools/admin/names_given.hpp"

namespace ttt::commands {

/// One of those commands, with the flags that each has. It is a handle, so an action keeps a copy.
struct AdminCommand {
  cli::Command& command;
  const LoginFlags& login;
  const client::Output& output;
};

inline AdminCommand add_admin_command(cli::Command& parent, const char* name, const char* help) {
  cli::Command& command = parent.add_command(name, help);
  auto& login = command.make<LoginFlags>();
  login.add_to(command);
  return {.command = command, .login = login, .output = add_json_flag(command)};
}

inline void add_roster_flags(cli::Command& command, tools::RosterOptions& roster, const std::string& help) {
  command.add_option("--roster", "FILE", roster.file, help + ": CSV, .xlsx, or one name a line");
  command.add_flag("--dry-run", roster.dry_run, "Only print the roster's names");
  command.add_option("--columns", "LIST", roster.columns,
                     "The columns to join into a name, by heading or number, such as 2,1");
  command.add_option("--encoding", "NAME", roster.encoding, "The roster's encoding, such as windows-1250");
}

inline const tools::ExportOptions& add_export_flags(cli::Command& command) {
  auto& options = command.make<tools::ExportOptions>();
  command.add_option("--output,-o", "FILE", options.output, "Write a new file instead");
  add_semicolons_flag(command, options.semicolons);
  return options;
}

/// Adds a flag, and returns the place where its value will be.
inline const bool& add_switch(cli::Command& command, const char* name, const char* help) {
  auto& value = command.make<bool>();
  command.add_flag(name, value, help);
  return value;
}

}  // namespace ttt::commands
