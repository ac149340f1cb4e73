#include "client/session/discovery.hpp"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <map>

#include "client/session/channel.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/network.hpp"
#include "common/protocol/discovery.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;

// Wi-Fi does not repeat a broadcast that was lost, so the probe is sent several times.
constexpr int probes = 3;
constexpr Millis between_probes{250};
constexpr std::size_t most_servers = 256;

// The probe goes to each network's own broadcast address. 255.255.255.255 would need a default route, and would
// reach only one network.
void broadcast(udp::socket& socket) {
  for (const os::Interface& card : os::interfaces()) {
    if (card.ipv6) continue;
    const asio::ip::address_v4 everyone(asio::ip::make_address_v4(card.address).to_uint() |
                                        ~asio::ip::make_address_v4(card.netmask).to_uint());
    boost::system::error_code ignored;
    socket.send_to(asio::buffer(discovery::probe()), {everyone, discovery::port}, 0, ignored);
  }
}

void take_answer(std::string_view datagram, const udp::endpoint& sender, std::map<std::string, FoundServer>& found) {
  const auto answer = discovery::decode_answer(datagram);
  if (!answer || found.size() >= most_servers) return;
  boost::system::error_code error;
  const auto host = asio::ip::make_address_v4(answer->host.value_or(sender.address().to_string()), error);
  if (error) return;

  const FoundServer heard{printable(answer->name), {host.to_string(), answer->port, answer->tls}, answer->password};
  FoundServer& server = found.try_emplace(answer->id, heard).first->second;
  if (server.address.is_loopback()) server.address = heard.address;
  server.on_this_machine = server.on_this_machine || sender.address().is_loopback();
}

/// Collects answers until its socket is closed.
struct Search : std::enable_shared_from_this<Search> {
  void listen() {
    socket.async_receive_from(asio::buffer(datagram), sender,
                              [this, alive = shared_from_this()](boost::system::error_code error, std::size_t count) {
                                if (!socket.is_open()) return;
                                if (!error) take_answer({datagram.data(), count}, sender, found);
                                listen();
                              });
  }

  udp::socket socket{os::EventLoop::context(), udp::endpoint(udp::v4(), 0)};
  std::array<char, discovery::probe_bytes> datagram{};
  udp::endpoint sender;
  std::map<std::string, FoundServer> found;
};

}  // namespace

std::vector<FoundServer> find_servers() {
  const auto search = std::make_shared<Search>();
  search->socket.set_option(udp::socket::broadcast(true));
  search->socket.non_blocking(true);
  search->listen();
  for (int probe = 0; probe < probes && !os::interrupted(); ++probe) {
    broadcast(search->socket);
    os::wait_until([] { return false; }, between_probes);
  }
  search->socket.close();
  std::vector<FoundServer> servers;
  for (auto& [id, server] : search->found) servers.push_back(std::move(server));
  std::ranges::sort(servers, {}, [](const FoundServer& server) { return server.name + server.address.text(); });
  return servers;
}

}  // namespace ttt::client
