// The flags that say which server to connect to, and as whom.
#pragma once

#include "client/session/remote.hpp"
#include "common/cli/command.hpp"

namespace ttt::commands {

struct LoginFlags {
  std::string server;
  std::string address;  ///< The same as `server`, given without its flag. It wins if both are given.
  std::optional<std::string> name;
  std::string code;
  std::string transfer;
  std::string password;
  std::string admin_key;
  std::string ca_file;
  int retry_seconds = 600;

  /// Adds every flag but --transfer, and not the address.
  void add_to(cli::Command& command);
  /// Adds only --server and --ca-file.
  void add_server_to(cli::Command& command);
  void add_address_to(cli::Command& command);
  /// Adds only --name and --code.
  void add_name_to(cli::Command& command);
  void add_transfer_to(cli::Command& command);

  bool names_a_server() const { return !server.empty() || !address.empty(); }

  // These throw std::invalid_argument, naming the flag that is wrong.
  client::Login as_player() const;
  client::Login as_guest() const;
  /// A guest with the admin key. If none was given, it is that of a server on this machine.
  client::Login as_admin() const;
  /// Like `as_admin`, but also as whoever --code or --name says, so that a class shows what it would show to them.
  client::Login as_viewer() const;
};

/// Adds every flag but the address, and returns the place where their values will be.
inline LoginFlags& add_login_flags(cli::Command& command) {
  auto& login = command.make<LoginFlags>();
  login.add_to(command);
  return login;
}

/// Throws std::invalid_argument if `flag` was given a text that cannot be a name.
void check_name(std::string_view flag, const std::optional<std::string>& text);

}  // namespace ttt::commands
