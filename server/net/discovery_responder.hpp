// Answers discovery probes from the local network.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/ip/udp.hpp>

#include "common/os/network.hpp"
#include "common/protocol/discovery.hpp"
#include "common/protocol/limits.hpp"
#include "server/net/asio.hpp"
#include "server/net/log.hpp"

namespace ttt::server {

class DiscoveryResponder {
 public:
  /// `bound` are the addresses that the server listens on. If the discovery port cannot be had, it only warns.
  DiscoveryResponder(asio::io_context& io, discovery::Answer answer, std::vector<asio::ip::address> bound)
      : socket_(io), answer_(std::move(answer)), bound_(std::move(bound)) {
    try {
      socket_.open(udp::v4());
      // Every server on the machine shares the port, and each gets its own copy of a broadcast.
      socket_.set_option(udp::socket::reuse_address(true));
      socket_.bind({udp::v4(), discovery::port});
      socket_.non_blocking(true);
      listen();
    } catch (const boost::system::system_error& error) {
      write_log(LogLevel::warn, fmt::format("discovery is off, because UDP port {} cannot be used: {}", discovery::port,
                                            error.code().message()));
    }
  }

 private:
  using udp = asio::ip::udp;

  void listen() {
    socket_.async_receive_from(asio::buffer(datagram_), sender_, [this](error_code error, std::size_t count) {
      if (error == asio::error::operation_aborted) return;
      if (!error && discovery::is_probe({datagram_.data(), count})) answer_probe();
      listen();
    });
  }

  void answer_probe() {
    if (const auto now = std::chrono::steady_clock::now(); now >= second_ends_) {
      second_ends_ = now + std::chrono::seconds(1);
      answered_this_second_ = 0;
      interfaces_ = os::interfaces();
    }
    const std::uint32_t sender = sender_.address().to_v4().to_uint();
    for (const os::Interface& card : interfaces_) {
      if (card.ipv6) continue;
      const auto address = asio::ip::make_address_v4(card.address);
      const std::uint32_t mask = asio::ip::make_address_v4(card.netmask).to_uint();
      const auto serves = [&](const asio::ip::address& bound) { return bound.is_unspecified() || bound == address; };
      if (((address.to_uint() ^ sender) & mask) != 0 || std::ranges::none_of(bound_, serves)) continue;
      if (++answered_this_second_ > limits::discovery_answers_a_second) return;
      answer_.host = card.address;
      error_code ignored;
      socket_.send_to(asio::buffer(discovery::encode(answer_)), sender_, 0, ignored);
      return;
    }
  }

  asio::basic_datagram_socket<udp, Executor> socket_;
  discovery::Answer answer_;
  std::vector<asio::ip::address> bound_;
  std::array<char, 2 * discovery::probe_bytes> datagram_{};
  udp::endpoint sender_;
  std::vector<os::Interface> interfaces_;  ///< As they were at the start of this second.
  std::chrono::steady_clock::time_point second_ends_;
  int answered_this_second_ = 0;
};

}  // namespace ttt::server
