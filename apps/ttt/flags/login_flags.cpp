#include "apps/ttt/flags/login_flags.hpp"

#include <fmt/core.h>

#include "client/session/token_file.hpp"
#include "common/os/admin_key.hpp"
#include "common/os/console.hpp"
#include "common/os/network.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"

namespace ttt::commands {
namespace {

bool on_this_machine(const client::Address& address) {
  for (const os::Interface& card : os::interfaces()) {
    if (card.address == address.host) return true;
  }
  return address.is_loopback() || address.host == os::host_name();
}

/// `--code ask` reads the code from the keyboard, so that a shared computer's history does not keep it.
std::optional<std::string> code_from(const std::string& flag) {
  if (flag.empty()) return std::nullopt;
  if (flag != "ask") return flag;
  return os::Console::get().ask_for_secret("The code on your card: ").value_or("");
}

}  // namespace

void LoginFlags::add_server_to(cli::Command& command) {
  command.add_option("--server", "HOST[:PORT]", server, "The server; put tls:// before one that has a certificate")
      .from_environment();
  command.add_option("--ca-file", "FILE", ca_file, "With tls://, trust these certificates and not the system's")
      .from_environment();
}

void LoginFlags::add_to(cli::Command& command) {
  add_server_to(command);
  add_name_to(command);
  command.add_option("--password", "TEXT", password, "The server's password, if it has one").from_environment();
  command.add_option("--admin-key", "TEXT", admin_key, "The server's admin key").from_environment();
  command.add_option("--retry-for", "SECONDS", retry_seconds, "How long to keep reconnecting (default 600)")
      .from_environment()
      .between(0, 604'800);
}

void LoginFlags::add_address_to(cli::Command& command) {
  command.add_option("address", "HOST[:PORT]", address, "The same as --server");
}

void LoginFlags::add_name_to(cli::Command& command) {
  command.add_option("--name", "NAME", name, "The name to play under (default: from your login name, or a bot's level)")
      .from_environment();
  command.add_option("--code", "CODE", code, "Sign in to a class, in place of a name; `--code ask` asks for it")
      .from_environment();
}

void LoginFlags::add_transfer_to(cli::Command& command) {
  command.add_option("--transfer", "CODE", transfer,
                     "Bring your name from a browser or another computer, which shows the code");
}

client::Login LoginFlags::as_guest() const {
  client::Login login{.ca_file = ca_file, .guest = true, .retry_for = std::chrono::seconds(retry_seconds)};
  if (names_a_server()) login.server = client::parse_address(address.empty() ? server : address);
  if (!password.empty()) login.password = password;
  if (!admin_key.empty()) login.admin_key = admin_key;
  return login;
}

// A key that was found, and not given, is never sent to another machine.
client::Login LoginFlags::as_admin() const {
  client::Login login = as_guest();
  if (!login.admin_key && on_this_machine(login.server)) {
    const auto service_key = login.server.port == default_port ? os::service_admin_key() : std::nullopt;
    login.admin_key = service_key ? service_key : os::read_admin_key(os::own_admin_key_file());
  }
  return login;
}

client::Login LoginFlags::as_viewer() const {
  check_name("--name", name);
  client::Login login = as_admin();
  login.name = name;
  const std::string usual = client::usual_name(login.server).value_or(os::login_name());
  if (!name && client::TokenFile::read(login.server, usual)) login.name = usual;
  login.code = code_from(code);
  return login;
}

client::Login LoginFlags::as_player() const {
  check_name("--name", name);
  client::Login login = as_guest();
  login.guest = false;
  login.name = name;
  login.transfer = transfer.empty() ? client::transfer_code_in(address) : transfer;
  if (!login.transfer) login.code = code_from(code);
  login.default_name = os::login_name();
  return login;
}

void check_name(std::string_view flag, const std::optional<std::string>& text) {
  if (!text) return;
  if (const auto name = parse_name(*text); !name) throw std::invalid_argument(fmt::format("{} {}", flag, name.error()));
}

}  // namespace ttt::commands
