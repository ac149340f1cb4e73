// Answers discovery probes from the local network.
#pragma once

#include <boost/asio/ip/udp.hpp>

#include "common/os/network.hpp"
#include "common/protocol/discovery.hpp"
#include "server/net/asio.hpp"

namespace ttt::server {

class DiscoveryResponder {
 public:
  /// `bound` are the addresses that the server listens on. If the discovery port cannot be had, it only warns.
  DiscoveryResponder(asio::io_context& io, discovery::Answer answer, std::vector<asio::ip::address> bound);

 private:
  void listen();
  void answer_probe();

  asio::basic_datagram_socket<asio::ip::udp, Executor> socket_;
  discovery::Answer answer_;
  std::vector<asio::ip::address> bound_;
  std::array<char, 2 * discovery::probe_bytes> datagram_{};
  asio::ip::udp::endpoint sender_;
  std::vector<os::Interface> interfaces_;  ///< As they were at the start of this second.
  std::chrono::steady_clock::time_point second_ends_;
  int answered_this_second_ = 0;
};

}  // namespace ttt::server
