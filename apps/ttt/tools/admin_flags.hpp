// The flags that the commands under `ttt tournament` and `ttt class` share.
#pragma once

#include <fmt/format.h>

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "tools/admin/reports.hpp"
#include "tools/admin/roster_file.hpp"

namespace ttt::commands {

/// One of those commands, with the flags that each has. It is a handle, so an action keeps a copy.
struct AdminCommand {
  AdminCommand(cli::Command& parent, const char* verb, const char* help)
      : command(parent.add_command(verb, help)), login(add_login_flags(command)), output(add_json_flag(command)) {}

  /// Connects with the admin key and asks. With --json, it prints the answer too.
  template <class Answer>
  Answer ask(const Request& request) const {
    client::Remote server(login.as_admin());
    return ask<Answer>(server, request);
  }

  /// The same, on a connection that is open.
  template <class Answer>
  Answer ask(client::Remote& server, const Request& request) const {
    auto answer = server.ask<Answer>(request);
    output.as_json(answer);
    return answer;
  }

  cli::Command& command;
  const LoginFlags& login;
  const client::Output& output;
};

/// The pupils' names that a command is given, in a class list or as arguments.
struct NamesFlags {
  using Names = std::vector<std::string>;
  tools::RosterOptions roster;
  Names typed;

  void add_roster_to(cli::Command& command, const std::string& help) {
    command.add_option("--roster", "FILE", roster.file, help + ": CSV, .xlsx, or one name a line");
    command.add_flag("--dry-run", roster.dry_run, "Only print the roster's names");
    command.add_option("--columns", "LIST", roster.columns,
                       "The columns to join into a name, by heading or number, such as 2,1");
    command.add_option("--encoding", "NAME", roster.encoding, "The roster's encoding, such as windows-1250");
  }

  /// Those of the roster, then those that were typed. With --dry-run it prints them and gives nothing; otherwise it
  /// shows a roster's names on standard error.
  std::optional<Names> given() const {
    if (roster.file.empty()) {
      if (roster.dry_run) throw std::invalid_argument("--dry-run prints the names of a --roster");
      if (!roster.columns.empty() || !roster.encoding.empty())
        throw std::invalid_argument("--columns and --encoding say how to read a --roster");
      return typed;
    }
    Names names = tools::read_roster_file(roster);
    if (!roster.dry_run) client::warn(fmt::format("Names read ({}): {}", names.size(), fmt::join(names, "; ")));
    names.insert(names.end(), typed.begin(), typed.end());
    if (!roster.dry_run) return names;
    for (const std::string& name : names) client::say(name);
    return std::nullopt;
  }

  /// The same, but it throws std::invalid_argument if there are no names.
  std::optional<Names> at_least_one() const {
    auto names = given();
    if (names && names->empty()) throw std::invalid_argument("give the names to add, or a --roster");
    return names;
  }
};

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
