#include "client/session/link.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <deque>

#include "client/session/trust.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/network.hpp"
#include "common/protocol/codec.hpp"
#include "common/protocol/line_framer.hpp"

namespace ttt::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Cause = LinkError::Cause;
using namespace std::chrono_literals;

constexpr Millis connect_time = 4s;
constexpr Millis answer_time = 10s;

LinkError cannot_connect(const Address& address, Cause cause, std::string_view why) {
  return {cause, fmt::format("cannot connect to {}: {}", address.text(), why)};
}

LinkError failure_to_connect(const Address& address, error_code error) {
  const auto failure = [&](Cause cause, std::string_view why) { return cannot_connect(address, cause, why); };
  if (error == asio::error::connection_refused) {
    return failure(Cause::refused,
                   "connection refused. Check the port, and that `ttt host` or `ttt-server` is running there");
  }
  if (error == asio::error::timed_out) {
    return failure(Cause::filtered, "no answer. Check the address, and that no firewall blocks the port");
  }
  return failure(Cause::route, error.message() + ". Check the address, and that both machines are on the same network");
}

}  // namespace

/// Each asynchronous operation shares the ownership of these, because it may end after the Link has been destroyed.
struct Link::Parts : std::enable_shared_from_this<Parts> {
  /// Runs one asynchronous operation for a limited time, which a blocking call cannot be given.
  template <class Start>
  error_code within(Millis limit, const Start& start) {
    const auto result = std::make_shared<std::optional<error_code>>();
    start([result, alive = shared_from_this()](error_code error, auto...) { *result = error; });
    if (os::wait_until([&] { return result->has_value(); }, limit)) return **result;
    close();
    return asio::error::timed_out;
  }

  void close() {
    error_code ignored;
    socket.close(ignored);
  }

  void connect() {
    error_code error;
    const auto endpoints =
        tcp::resolver(io).resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service, error);
    if (error) {
      throw cannot_connect(
          address, Cause::name,
          "no machine has that name. Check its spelling, or use the IP address that the server printed");
    }
    error_code most_telling;
    for (const auto& entry : endpoints) {
      socket = tcp::socket(io);
      if (entry.endpoint().address().is_loopback() && !socket.open(entry.endpoint().protocol(), error))
        os::take_first_refusal(os::native_socket(socket));
      error = within(connect_time, [&](auto done) { socket.async_connect(entry.endpoint(), done); });
      if (!error) return;
      // A refusal shows that the machine is there, whatever its other addresses did.
      if (most_telling != asio::error::connection_refused) most_telling = error;
    }
    throw failure_to_connect(address, most_telling);
  }

  void start_tls(const std::string& ca_file) {
    asio::ssl::context context(asio::ssl::context::tls_client);
    load_authorities(context.native_handle(), ca_file);
    tls.emplace(socket, context);
    demand_certificate(tls->native_handle(), address.host);
    const error_code error =
        within(answer_time, [&](auto done) { tls->async_handshake(asio::ssl::stream_base::client, done); });
    if (!error) return;
    if (const auto fault = certificate_fault(tls->native_handle()))
      throw cannot_connect(address, Cause::certificate, *fault);
    throw cannot_connect(
        address, Cause::tls,
        fmt::format("the TLS handshake failed ({}). If the server has no certificate, leave out tls://",
                    error.message()));
  }

  LinkError not_ttt(std::string_view why) const {
    return {Cause::not_ttt, fmt::format("{} {}. Check that a ttt server has that port", address.text(), why)};
  }

  void read() {
    reading = true;
    const auto done = [self = shared_from_this()](error_code error, std::size_t count) { self->take(error, count); };
    if (tls) {
      tls->async_read_some(asio::buffer(chunk), done);
    } else {
      socket.async_read_some(asio::buffer(chunk), done);
    }
  }

  void take(error_code error, std::size_t count) {
    reading = false;
    if (error) {
      failure.emplace(Cause::lost, fmt::format("lost the connection to {} ({})", address.text(),
                                               error == asio::error::eof ? "closed by the server" : error.message()));
    } else if (!framer.feed({chunk.data(), count}, [this](std::string_view line) { lines.emplace_back(line); })) {
      failure = not_ttt("sent an endless line");
    }
  }

  Address address;
  asio::io_context& io = os::EventLoop::context();
  tcp::socket socket{io};
  std::optional<asio::ssl::stream<tcp::socket&>> tls;
  std::string sending;
  std::array<char, 16384> chunk{};
  bool reading = false;
  LineFramer framer{4 * limits::send_queue_bytes};
  std::deque<std::string> lines;
  std::optional<LinkError> failure;
};

Link::Link(const Address& address, const std::string& ca_file) : parts_(std::make_shared<Parts>()) {
  parts_->address = address;
  parts_->connect();
  parts_->socket.set_option(tcp::no_delay(true));
  if (address.tls) parts_->start_tls(ca_file);
  os::detect_dead_peer(os::native_socket(parts_->socket), limits::silent_peer_time);
}

Link::~Link() { parts_->close(); }

void Link::send(const Request& request) {
  if (!parts_->socket.is_open()) return;
  parts_->sending = encode(request) + '\n';
  const auto line = asio::buffer(parts_->sending);
  parts_->within(answer_time, [&](auto done) {
    if (parts_->tls) {
      asio::async_write(*parts_->tls, line, done);
    } else {
      asio::async_write(parts_->socket, line, done);
    }
  });
}

bool Link::ready() {
  if (!parts_->lines.empty() || parts_->failure) return true;
  if (!parts_->reading) parts_->read();
  return false;
}

std::optional<Message> Link::poll() {
  if (!ready()) return std::nullopt;
  if (parts_->lines.empty()) throw LinkError(*parts_->failure);
  auto message = decode_message(parts_->lines.front());
  parts_->lines.pop_front();
  if (!message) throw parts_->not_ttt("does not speak the ttt protocol");
  return std::move(*message);
}

Message Link::await() {
  if (!os::wait_until([this] { return ready(); }, answer_time))
    throw parts_->not_ttt("took the connection but did not answer");
  return poll().value();
}

}  // namespace ttt::client
