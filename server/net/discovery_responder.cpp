#include "server/net/discovery_responder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/limits.hpp"
#include "server/net/log.hpp"

namespace ttt::server {

using asio::ip::udp;

DiscoveryResponder::DiscoveryResponder(asio::io_context& io, discovery::Answer answer,
                                       std::vector<asio::ip::address> bound)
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

void DiscoveryResponder::listen() {
  socket_.async_receive_from(asio::buffer(datagram_), sender_, [this](error_code error, std::size_t count) {
    if (error == asio::error::operation_aborted) return;
    if (!error && discovery::is_probe({datagram_.data(), count})) answer_probe();
    listen();
  });
}

void DiscoveryResponder::answer_probe() {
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

}  // namespace ttt::server
