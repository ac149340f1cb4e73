#include "common/os/network.hpp"

#include <algorithm>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <cstring>

#include "common/os/windows/win32.hpp"
// They must follow winsock2.h.
#include <iphlpapi.h>
#include <mstcpip.h>

namespace ttt::os {
namespace {

namespace ip = boost::asio::ip;

/// A list whose links point into itself. Empty if there is none.
std::vector<IP_ADAPTER_ADDRESSES> adapter_list() {
  std::vector<IP_ADAPTER_ADDRESSES> list;
  ULONG result = ERROR_BUFFER_OVERFLOW;
  for (ULONG bytes = 16'384; result == ERROR_BUFFER_OVERFLOW;) {
    list.resize((bytes / sizeof(IP_ADAPTER_ADDRESSES)) + 1);
    result = GetAdaptersAddresses(
        AF_UNSPEC,
        GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER, nullptr,
        list.data(), &bytes);
  }
  if (result != NO_ERROR) list.clear();
  return list;
}

ip::address address_of(const SOCKET_ADDRESS& given) {
  ip::tcp::endpoint endpoint;
  std::memcpy(endpoint.data(), given.lpSockaddr, static_cast<std::size_t>(given.iSockaddrLength));
  return endpoint.address();
}

void set_option(NativeSocket socket, int level, int option, long long wanted) {
  const auto value = static_cast<DWORD>(wanted);
  setsockopt(socket, level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

std::vector<Interface> interfaces() {
  const std::vector<IP_ADAPTER_ADDRESSES> list = adapter_list();
  std::vector<const IP_ADAPTER_ADDRESSES*> cards;
  for (const auto* card = list.empty() ? nullptr : list.data(); card != nullptr; card = card->Next) {
    if (card->OperStatus == IfOperStatusUp) cards.push_back(card);
  }
  // The first address is the one to show to a class. Those of WSL and of virtual machines have no gateway.
  std::ranges::stable_partition(cards, [](const auto* card) { return card->FirstGatewayAddress != nullptr; });

  std::vector<Interface> found;
  for (const auto* card : cards) {
    for (const auto* entry = card->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
      const ip::address address = address_of(entry->Address);
      if (address.is_v6() && address.to_v6().is_link_local()) continue;
      const auto prefix = std::min<unsigned short>(entry->OnLinkPrefixLength, 32);
      const std::string netmask = address.is_v4() ? ip::network_v4({}, prefix).netmask().to_string() : "";
      found.push_back(
          {to_utf8(card->FriendlyName), address.to_string(), netmask, address.is_v6(), address.is_loopback()});
    }
  }
  std::ranges::stable_sort(found, {}, &Interface::ipv6);
  return found;
}

// Windows does this when no option is set, and each of its two options would do harm, which is why libuv sets neither
// (uv_tcp_try_bind in src/win/tcp.c). SO_REUSEADDR lets a second program take the port from under the first. With
// SO_EXCLUSIVEADDRUSE, the port cannot be bound again until every connection that was accepted on it is inactive, and
// one to a pupil's closed laptop may stay active for minutes.
//
// By the tables in Microsoft's "Using SO_REUSEADDR and SO_EXCLUSIVEADDRUSE", a port with no option is still safe from
// other accounts. The server's own account, which can read the admin key anyway, can bind one address where the server
// has them all. Listener looks out for that, so that a second server does not do it by mistake.
void ignore_lingering_connections(NativeSocket /*socket*/) {}

void take_first_refusal(NativeSocket socket) {
  TCP_INITIAL_RTO_PARAMETERS retries{TCP_INITIAL_RTO_UNSPECIFIED_RTT, TCP_INITIAL_RTO_NO_SYN_RETRANSMISSIONS};
  DWORD returned = 0;
  WSAIoctl(socket, SIO_TCP_INITIAL_RTO, &retries, sizeof retries, nullptr, 0, &returned, nullptr, nullptr);
}

// Probes cover an idle connection, and there are always ten. TCP_MAXRT covers one with data on its way.
void detect_dead_peer(NativeSocket socket, std::chrono::seconds silence) {
  const auto milliseconds = static_cast<ULONG>(std::chrono::milliseconds(silence).count());
  tcp_keepalive probes{.onoff = 1, .keepalivetime = milliseconds / 2, .keepaliveinterval = milliseconds / 20};
  DWORD returned = 0;
  WSAIoctl(socket, SIO_KEEPALIVE_VALS, &probes, sizeof probes, nullptr, 0, &returned, nullptr, nullptr);
  constexpr int tcp_maxrt = 5;  // MinGW's headers lack it.
  set_option(socket, IPPROTO_TCP, tcp_maxrt, silence.count());
}

std::string host_name() {
  const std::string name = text_from([](wchar_t* text, DWORD size) {
    return GetComputerNameExW(ComputerNameDnsHostname, text, &size) != 0 ? size : 0;
  });
  return name.empty() ? "unknown" : name;
}

}  // namespace ttt::os
