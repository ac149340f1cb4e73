// What Asio has no portable call for: this machine's interfaces, and noticing a peer that vanished.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace ttt::posix {

struct Interface {
  std::string name;
  std::string address;
  std::string netmask;
  bool ipv6 = false;
  bool loopback = false;
};

/// One entry for each address of each interface that is up, IPv4 first. Link-local IPv6 addresses are left out.
std::vector<Interface> interfaces();

/// Makes the kernel fail the connection once its peer has been unreachable for `silence`, idle or not.
void detect_dead_peer(int socket, std::chrono::seconds silence);

std::string host_name();

}  // namespace ttt::posix
