#include "common/posix/network.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

#ifdef TTT_STATIC
#include <nss.h>
#endif

namespace ttt::posix {
namespace {

#ifdef TTT_STATIC
// A static program can crash on loading the name services of a system with another C library. These two are built in.
[[gnu::constructor]] void use_built_in_name_services() {
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("passwd", "files");
}
#endif

std::string text_of(const sockaddr* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address->sa_family == AF_INET) {
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(address)->sin_addr, text.data(), text.size());
  } else {
    inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr, text.data(), text.size());
  }
  return text.data();
}

}  // namespace

std::vector<Interface> interfaces() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

  std::vector<Interface> found;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_netmask == nullptr || (entry->ifa_flags & IFF_UP) == 0) continue;
    const int family = entry->ifa_addr->sa_family;
    if (family != AF_INET && family != AF_INET6) continue;
    std::string address = text_of(entry->ifa_addr);
    if (address.starts_with("fe80:")) continue;
    found.push_back({entry->ifa_name, std::move(address), text_of(entry->ifa_netmask), family == AF_INET6,
                     (entry->ifa_flags & IFF_LOOPBACK) != 0});
  }
  std::ranges::stable_sort(found, {}, &Interface::ipv6);
  return found;
}

void detect_dead_peer(int socket, std::chrono::seconds silence) {
  const auto set = [socket](int level, int option, auto wanted) {
    const auto value = static_cast<int>(wanted);
    setsockopt(socket, level, option, &value, sizeof value);
  };
  // Probes cover an idle connection, and the user timeout one with data on its way.
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, silence.count() / 2);
  set(IPPROTO_TCP, TCP_KEEPINTVL, silence.count() / 10);
  set(IPPROTO_TCP, TCP_KEEPCNT, 5);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, std::chrono::milliseconds(silence).count());
}

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "unknown";
}

}  // namespace ttt::posix
