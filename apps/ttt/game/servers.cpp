// `ttt servers` and `ttt doctor`, and choosing a server when none was named.
#include <fmt/core.h>

#include <iostream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/game/play.hpp"
#include "client/session/discovery.hpp"
#include "client/session/doctor.hpp"
#include "common/os/console.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/protocol/names.hpp"

namespace ttt::commands {
namespace {

using namespace client;

/// What `ttt servers --json` prints.
struct ServersJson {
  struct Entry : FoundServer {
    static void fields(const Entry& self, auto& field) {
      field("name", self.name);
      field("address", self.address.text());
      field("host", self.address.host);
      field("port", self.address.port);
      field("password", self.password);
      field("tls", self.address.tls);
    }
  };
  std::vector<Entry> servers;
  static void fields(const ServersJson& self, auto& field) { field("servers", self.servers); }
};

/// What `ttt doctor --json` prints.
struct DoctorJson {
  struct Entry : Checkup {
    static void fields(const Entry& self, auto& field) {
      field("cause", self.cause);
      field("explanation", printable_lines(self.explanation));
    }
  };
  bool ok = true;
  std::vector<Entry> findings;
  static void fields(const DoctorJson& self, auto& field) {
    field("ok", self.ok);
    field("findings", self.findings);
  }
};

TextGrid table_of(const std::vector<FoundServer>& servers) {
  TextGrid grid{{"", "Address", "Name", ""}};
  for (const FoundServer& server : servers) {
    grid.push_back(
        {std::to_string(grid.size()), server.address.text(), server.name, server.password ? "needs a password" : ""});
  }
  return grid;
}

std::size_t ask_which(std::size_t count) {
  if (!os::Console::is_terminal(os::Standard::input))
    throw std::runtime_error("there are several servers. Name one, as in `ttt play ADDRESS`");
  say(fmt::format("Which server? Type 1 to {}:", count));
  while (const auto line = os::Console::get().ask("")) {
    for (std::size_t index = 0; index < count; ++index) {
      if (trimmed(*line) == std::to_string(index + 1)) return index;
    }
    say(fmt::format("Type a number from 1 to {}:", count));
  }
  throw std::runtime_error("no server was chosen");
}

void list_servers(const Output& output) {
  const std::vector<FoundServer> servers = find_servers();
  ServersJson report;
  for (const FoundServer& server : servers) report.servers.push_back({server});
  output.as_json(json_of(report));
  if (servers.empty()) {
    output.as_lines(std::string("No server was found on this network.\n") + no_server_advice);
  } else {
    output.as_table(table_of(servers));
  }
}

void run_doctor(const LoginFlags& flags, const Output& output) {
  const Login login = flags.as_guest();
  DoctorJson report;
  for (const Checkup& checkup : flags.names_a_server() ? std::vector{examine(login)} : examine_the_network(login)) {
    output.as_lines(checkup.explanation);
    report.findings.push_back({checkup});
    if (!checkup.cause.empty()) report.ok = false;
  }
  output.as_json(json_of(report));
  if (!report.ok) throw cli::Failed();
}

}  // namespace

Address choose_server() {
  const std::vector<FoundServer> servers = find_servers();
  if (servers.empty()) {
    try {
      const Link unannounced({});  // A server on loopback alone answers no probe.
      return {};
    } catch (const LinkError&) {
      throw NoServerFound(std::string("no server was found on this network.\n") + no_server_advice);
    }
  }
  if (servers.size() > 1) print(table_of(servers));
  const FoundServer& chosen = servers[servers.size() > 1 ? ask_which(servers.size()) : 0];
  std::cout << fmt::format("Joining {} at {}.\n", chosen.name, chosen.address.text());
  // `ttt host` keeps its token under the name localhost, where no certificate is needed either.
  return chosen.on_this_machine ? Address{"localhost", chosen.address.port} : chosen.address;
}

void add_servers_and_doctor(cli::Command& ttt) {
  cli::Command& servers = ttt.add_command("servers", "List the servers on this network");
  servers.on_run([&output = add_json_flag(servers)] { list_servers(output); });

  cli::Command& doctor = ttt.add_command("doctor", "Say why a server cannot be reached");
  auto& login = doctor.make<LoginFlags>();
  login.add_address_to(doctor);
  login.add_to(doctor);
  doctor.on_run([&login, &output = add_json_flag(doctor)] { run_doctor(login, output); });
}

}  // namespace ttt::commands
