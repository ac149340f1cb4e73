#include "client/session/link.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <deque>

#include "client/session/trust.hpp"
#include "common/posix/events.hpp"
#include "common/posix/network.hpp"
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

struct Link::Parts {
  /// Runs one asynchronous operation for a limited time, which a blocking call cannot be given.
  template <class Start>
  error_code within(Millis limit, const Start& start) {
    std::optional<error_code> result;
    start([&result](error_code error, auto...) { result = error; });
    io.restart();
    const auto until = std::chrono::steady_clock::now() + limit;
    while (!result && !posix::interrupted() && std::chrono::steady_clock::now() < until) io.run_for(50ms);
    if (result) return *result;
    socket.close();
    io.run();
    return asio::error::timed_out;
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

  /// False if there is nothing to read yet.
  bool read() {
    std::array<char, 16384> chunk;
    error_code error;
    const std::size_t count =
        tls ? tls->read_some(asio::buffer(chunk), error) : socket.read_some(asio::buffer(chunk), error);
    if (error == asio::error::would_block) return false;
    if (error) {
      throw LinkError(Cause::lost, fmt::format("lost the connection to {} ({})", address.text(),
                                               error == asio::error::eof ? "closed by the server" : error.message()));
    }
    if (!framer.feed({chunk.data(), count}, [this](std::string_view line) { lines.emplace_back(line); })) {
      throw not_ttt("sent an endless line");
    }
    return true;
  }

  Address address;
  asio::io_context io{1};
  tcp::socket socket{io};
  std::optional<asio::ssl::stream<tcp::socket&>> tls;
  LineFramer framer{4 * limits::send_queue_bytes};
  std::deque<std::string> lines;
};

Link::Link(const Address& address, const std::string& ca_file) : parts_(std::make_unique<Parts>()) {
  parts_->address = address;
  parts_->connect();
  parts_->socket.set_option(tcp::no_delay(true));
  if (address.tls) parts_->start_tls(ca_file);
  parts_->socket.non_blocking(true);
  posix::detect_dead_peer(descriptor(), limits::silent_peer_time);
}

Link::~Link() = default;

int Link::descriptor() const { return parts_->socket.native_handle(); }

void Link::send(const Request& request) {
  const std::string line = encode(request) + '\n';
  parts_->within(answer_time, [&](auto done) {
    parts_->tls ? asio::async_write(*parts_->tls, asio::buffer(line), done)
                : asio::async_write(parts_->socket, asio::buffer(line), done);
  });
}

std::optional<Message> Link::poll() {
  while (parts_->lines.empty()) {
    if (!parts_->read()) return std::nullopt;
  }
  auto message = decode_message(parts_->lines.front());
  parts_->lines.pop_front();
  if (!message) throw parts_->not_ttt("does not speak the ttt protocol");
  return std::move(*message);
}

Message Link::await() {
  const auto until = std::chrono::steady_clock::now() + answer_time;
  while (true) {
    if (auto message = poll()) return std::move(*message);
    const auto left = std::chrono::ceil<Millis>(until - std::chrono::steady_clock::now());
    if (left <= Millis{} || posix::interrupted()) throw parts_->not_ttt("took the connection but did not answer");
    posix::wait_for_input({descriptor()}, left);
  }
}

}  // namespace ttt::client
