#include "client/session/doctor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/session/discovery.hpp"
#include "common/os/network.hpp"

namespace ttt::client {
namespace {

constexpr const char* isolation_advice =
    "Guest and school Wi-Fi often has \"client isolation\", which keeps its devices from reaching each other: ask for "
    "it to be turned off, plug the server in by cable, or use a phone's hotspot.";

// The server's system cannot be known from here, so there is advice for each.
std::string firewall_advice(unsigned short port) {
  return fmt::format(
      "On a Linux server, open the firewall: `sudo ufw allow {0}/tcp` and `sudo ufw allow 3339/udp`, or "
      "`sudo firewall-cmd --add-port={0}/tcp --add-port=3339/udp`.\n"
      "On a Windows server, the firewall asks once, at the first start, and allowing takes an administrator. If that "
      "was cancelled, it blocks the program from then on. It also has one answer for private networks and another for "
      "public ones, which is what Windows takes a new Wi-Fi for. Search the Start menu for \"Allow an app through "
      "Windows Firewall\", and tick ttt-server (or ttt, for `ttt host`) for the kind of network that it is on.",
      port);
}

Checkup explain_failure(const LinkError& error, const Address& address) {
  const std::string what = std::string(error.what()) + ".\n";
  switch (error.cause) {
    case LinkError::Cause::name: return {"name", what + "`ttt servers` lists the servers on this network."};
    case LinkError::Cause::route:
      return {"route", what + "There is no route to that machine, or it is switched off. " + isolation_advice + '\n' +
                           firewall_advice(address.port)};
    case LinkError::Cause::refused:
      return {"refused", what +
                             "The machine is there, but nothing listens on that port. A server started with `--bind "
                             "127.0.0.1` takes nobody from outside, and some firewalls refuse like this too.\n" +
                             firewall_advice(address.port)};
    case LinkError::Cause::filtered:
      return {"filtered", what +
                              "See first that the server is running, on that port: a Windows machine is just as silent "
                              "when it is not. If it is, the connection is being filtered.\n" +
                              firewall_advice(address.port) + '\n' + isolation_advice};
    case LinkError::Cause::certificate:
      return {"certificate", what + "The server can be reached: the certificate is the cause."};
    case LinkError::Cause::tls:
      return {"tls", what + "Something listens there, but it does not speak TLS 1.2 or later."};
    default: return {"not_ttt", what + "Something listens there, but it is not a ttt server."};
  }
}

}  // namespace

Checkup examine(const Login& login) {
  try {
    const Remote server(login);
    return {"", login.server.text() + " is a ttt server, and it let you in. All is well."};
  } catch (const LinkError& error) {
    return explain_failure(error, login.server);
  } catch (const ServerError& error) {
    const std::string what = fmt::format("{} is a ttt server, but it refused: {}", login.server.text(), error.what());
    if (error.code == ErrorCode::bad_protocol)
      return {"version", what + " That is another version: install the same one on both machines."};
    return {error.code == ErrorCode::bad_password ? "password" : std::string(word(error.code)), what};
  }
}

std::vector<Checkup> examine_the_network(Login login) {
  std::vector<Checkup> checkups;
  for (const FoundServer& server : find_servers()) {
    login.server = server.address;
    checkups.push_back(examine(login));
  }
  if (!checkups.empty()) return checkups;
  // A server on loopback alone answers no probe.
  if (Checkup here = examine(login); here.cause != "refused" && here.cause != "route") return {std::move(here)};
  if (std::ranges::all_of(os::interfaces(), &os::Interface::loopback))
    return {{"route", "This machine is on no network. Turn on Wi-Fi, or plug in a cable."}};
  return {{"no_server", fmt::format("No server answered on this network. {}\n{}\n{}", no_server_advice,
                                    firewall_advice(default_port), isolation_advice)}};
}

}  // namespace ttt::client
