#include "tools/runner/process/loopback_port.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "common/os/asio_streams.hpp"
#include "common/os/event_loop.hpp"

namespace ttt::os {

using boost::asio::ip::tcp;

struct LoopbackPort::Parts {
  tcp::acceptor acceptor{EventLoop::context()};
  std::shared_ptr<tcp::socket> accepted;
  bool accepting = false;
};

LoopbackPort::LoopbackPort() : parts_(std::make_shared<Parts>()) {
  parts_->acceptor = tcp::acceptor(EventLoop::context(), {boost::asio::ip::address_v4::loopback(), 0}, false);
}

LoopbackPort::LoopbackPort(int listener) : parts_(std::make_shared<Parts>()) {
  parts_->acceptor.assign(tcp::v4(), static_cast<tcp::acceptor::native_handle_type>(listener));
}

LoopbackPort::~LoopbackPort() {
  boost::system::error_code ignored;
  parts_->acceptor.close(ignored);
}

unsigned short LoopbackPort::number() const { return parts_->acceptor.local_endpoint().port(); }

bool LoopbackPort::ready() {
  if (parts_->accepted) return true;
  if (std::exchange(parts_->accepting, true)) return false;
  parts_->acceptor.async_accept([parts = parts_](boost::system::error_code error, tcp::socket socket) {
    parts->accepting = false;
    if (error) return;
    socket.set_option(tcp::no_delay(true), error);
    parts->accepted = std::make_shared<tcp::socket>(std::move(socket));
  });
  return false;
}

LoopbackPort::Connection LoopbackPort::accept() {
  const std::shared_ptr<tcp::socket> socket = std::exchange(parts_->accepted, nullptr);
  return {std::make_unique<AsioInput<tcp::socket>>(socket), std::make_unique<AsioOutput<tcp::socket>>(socket)};
}

}  // namespace ttt::os
