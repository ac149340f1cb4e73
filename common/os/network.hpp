// What Asio has no portable call for: this machine's interfaces, owning a port, and noticing that a peer is not there.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace ttt::os {

struct Interface {
  std::string name;
  std::string address;
  std::string netmask;  ///< Of an IPv4 address.
  bool ipv6 = false;
  bool loopback = false;
};

/// One entry for each address of each interface that is up, IPv4 first. Link-local IPv6 addresses are left out.
std::vector<Interface> interfaces();

/// Holds a socket's native handle on any system.
using NativeSocket = std::uintptr_t;
NativeSocket native_socket(auto& socket) { return static_cast<NativeSocket>(socket.native_handle()); }

/// Call this before binding, so that a restarted server has its port back at once, though old connections linger.
void ignore_lingering_connections(NativeSocket socket);

/// Call this before connecting over loopback. Otherwise Windows keeps trying for two seconds after a refusal.
void take_first_refusal(NativeSocket socket);

/// Makes the kernel fail the connection once its peer has been unreachable for `silence`, idle or not.
void detect_dead_peer(NativeSocket socket, std::chrono::seconds silence);

std::string host_name();

}  // namespace ttt::os
