// The addresses at which people reach a server, as HOST:PORT, and the lines that tell them how to join.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "common/os/network.hpp"
#include "common/os/system.hpp"
#include "server/app/configuration.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {

struct Addresses {
  static constexpr const char* windows_firewall_advice =
      "If Windows Firewall asks, allow this program, or nobody else can join. That takes an administrator.\n"
      "Tick public networks as well as private if this Wi-Fi is marked public, as a new one is.\n"
      "If people still cannot join, `ttt doctor ADDRESS` on their machine says what to change.\n";

  static std::string with_port(const std::string& host, unsigned short port) {
    const bool ipv6 = host.find(':') != std::string::npos;
    return fmt::format("{}:{}", ipv6 ? '[' + host + ']' : host, port);
  }

  std::string for_this_machine() const {
    const auto all = listener.addresses();
    const auto loopback = std::ranges::find_if(all, &asio::ip::address::is_loopback);
    const auto& bound = loopback == all.end() ? all.front() : *loopback;
    if (!bound.is_unspecified()) return with_port(bound.to_string(), listener.port());
    return with_port(bound.is_v6() && !configuration.options.bind.empty() ? "::1" : "127.0.0.1", listener.port());
  }

  std::vector<std::string> for_other_machines() const {
    if (configuration.public_url) return {configuration.public_url->address};
    std::vector<std::string> hosts;
    for (const auto& bound : listener.addresses()) {
      if (!bound.is_unspecified() && !bound.is_loopback()) hosts.push_back(bound.to_string());
      if (!bound.is_unspecified()) continue;
      for (const os::Interface& card : os::interfaces()) {
        const bool is_served = configuration.options.bind.empty() || card.ipv6 == bound.is_v6();
        if (is_served && !card.loopback) hosts.push_back(card.address);
      }
    }
    const auto& certificate = configuration.certificate;
    if (!hosts.empty() && certificate && !certificate->host_name().empty()) hosts = {certificate->host_name()};
    for (std::string& host : hosts) host = with_port(host, listener.port());
    return hosts;
  }

  std::string best_for_others() const {
    if (const std::optional<PublicUrl>& url = configuration.public_url) {
      const char* usual_port = url->tls ? ":443" : ":80";
      return (url->tls ? "tls://" : "") + url->address + (url->has_port ? "" : usual_port);
    }
    const std::vector<std::string> addresses = for_other_machines();
    if (addresses.empty()) return for_this_machine();
    return (configuration.certificate ? "tls://" : "") + addresses.front();
  }

  /// `arguments` go at the end of each command.
  std::string how_to_join(const std::string& arguments) const {
    const std::optional<PublicUrl>& url = configuration.public_url;
    // A URL with no port, or with a path, is a web proxy's, which only a browser can use.
    if (url && (!url->has_port || url->path != "/")) return fmt::format("To join, in a browser: {}\n", url->text());

    const std::string tail = arguments + (configuration.options.password.empty() ? "" : " --password PASSWORD");
    std::vector<std::string> addresses = for_other_machines();
    std::string text = addresses.empty() ? "Only this machine can join:\n" : "To join from another machine:\n";
    const char* firewall = os::is_windows && !addresses.empty() ? windows_firewall_advice : "";
    const bool tls = url ? url->tls : configuration.certificate && !addresses.empty();
    if (addresses.empty()) addresses.push_back(for_this_machine());
    for (const std::string& address : addresses) {
      // Some shells take bare square brackets for a pattern. Double quotes work on Windows too.
      const char* quote = address.starts_with('[') ? "\"" : "";
      text += fmt::format("    ttt play {0}{1}{2}{0}{3}\n", quote, tls ? "tls://" : "", address, tail);
    }
    return text + fmt::format("or in a browser: {}://{}/\n{}", tls ? "https" : "http", addresses.front(), firewall);
  }

  const Configuration& configuration;
  const Listener& listener;
};

}  // namespace ttt::server
