#include "server/net/listener.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/v6_only.hpp>

#include "common/os/network.hpp"
#include "common/os/system.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

constexpr std::chrono::milliseconds pause_after_failure{100};

// Windows denies access to a port that another program keeps to itself, and to those that it reserves.
bool is_in_use(error_code error) {
  return error == asio::error::address_in_use || (os::is_windows && error == asio::error::access_denied);
}

std::string explain(error_code error, const std::string& address, unsigned short port) {
  if (is_in_use(error)) {
    return fmt::format(
        "port {0} is in use. If a ttt server has it, join that with `ttt play localhost:{0}`; "
        "otherwise choose another port with --port",
        port);
  }
  if (error == asio::error::access_denied)
    return fmt::format("port {} needs root. Choose one above 1023 with --port", port);
  return fmt::format("cannot listen on {}, port {}: {}. Check --bind and --port", address, port, error.message());
}

bool is_taken(asio::io_context& io, const tcp::endpoint& endpoint) {
  asio::basic_socket_acceptor<tcp, Executor> trial(io);
  error_code error;
  if (trial.open(endpoint.protocol(), error)) return false;
  os::ignore_lingering_connections(os::native_socket(trial));
  return is_in_use(trial.bind(endpoint, error));
}

// Windows lets a server have a port on every address while another program has it on loopback. That program would then
// get the host's own connection, and the teacher's browser.
bool is_taken_on_loopback(asio::io_context& io, const tcp::endpoint& wanted, bool both_families) {
  const bool ipv6 = wanted.address().is_v6();
  return (ipv6 && is_taken(io, {asio::ip::address_v6::loopback(), wanted.port()})) ||
         ((!ipv6 || both_families) && is_taken(io, {asio::ip::address_v4::loopback(), wanted.port()}));
}

// Windows also lets a server have a port on one address while another has it on all, and so take its clients.
bool is_taken_on_every_address(asio::io_context& io, const tcp::endpoint& wanted) {
  return os::is_windows && is_taken(io, {wanted.protocol(), wanted.port()});
}

}  // namespace

asio::ip::address unmapped(const asio::ip::address& address) {
  if (!address.is_v6() || !address.to_v6().is_v4_mapped()) return address;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
}

asio::ip::address address_from_flag(std::string_view flag, const std::string& text) {
  error_code error;
  auto address = asio::ip::make_address(text == "localhost" ? "127.0.0.1" : text, error);
  if (!error) return address;
  throw std::invalid_argument(fmt::format("{} needs an IP address, such as 127.0.0.1 or ::1, not \"{}\"", flag, text));
}

Listener::Listener(asio::io_context& io, const std::vector<std::string>& addresses, unsigned short port)
    : io_(io), port_(port) {
  if (addresses.empty()) {
    error_code error = bind(asio::ip::address_v6::any(), true);
    if (error && error != asio::error::address_in_use && error != asio::error::access_denied)
      error = bind(asio::ip::address_v4::any(), false);  // This machine has no IPv6.
    if (error) throw std::runtime_error(explain(error, "this machine", port_));
  }
  for (const std::string& text : addresses) {
    if (is_taken_on_every_address(io_, {address_from_flag("--bind", text), port_}))
      throw std::runtime_error(explain(asio::error::address_in_use, text, port_));
  }
  for (const std::string& text : addresses) {
    const auto address = address_from_flag("--bind", text);
    if (const error_code failure = bind(address, false)) throw std::runtime_error(explain(failure, text, port_));
  }
}

error_code Listener::bind(const asio::ip::address& address, bool both_families) {
  try {
    const tcp::endpoint endpoint(address, port_);
    if (address.is_unspecified() && is_taken_on_loopback(io_, endpoint, both_families))
      return asio::error::address_in_use;
    asio::basic_socket_acceptor<tcp, Executor> acceptor(io_, endpoint.protocol());
    os::ignore_lingering_connections(os::native_socket(acceptor));
    if (address.is_v6()) acceptor.set_option(asio::ip::v6_only(!both_families));
    acceptor.bind(endpoint);
    acceptor.listen();
    port_ = acceptor.local_endpoint().port();
    acceptors_.push_back({std::move(acceptor), Alarm(io_.get_executor())});
    return {};
  } catch (const boost::system::system_error& error) {
    return error.code();
  }
}

std::vector<asio::ip::address> Listener::addresses() const {
  std::vector<asio::ip::address> all;
  for (const Acceptor& acceptor : acceptors_) all.push_back(acceptor.socket.local_endpoint().address());
  return all;
}

void Listener::start(OnAccept on_accept) {
  on_accept_ = std::move(on_accept);
  for (Acceptor& acceptor : acceptors_) accept(acceptor);
}

void Listener::accept(Acceptor& acceptor) {
  acceptor.socket.async_accept(acceptor.peer, [this, &acceptor](error_code error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    if (error) {
      // The usual cause is a lack of descriptors. The connection stays queued, so trying again at once would spin.
      failures_.write(LogLevel::warn, "cannot accept connections for now: " + error.message());
      acceptor.retry.set(pause_after_failure, [this, &acceptor] { accept(acceptor); });
      return;
    }
    socket.set_option(tcp::no_delay(true), error);
    socket.non_blocking(true, error);
    os::detect_dead_peer(os::native_socket(socket), limits::silent_peer_time);
    if (!error) on_accept_(std::move(socket), unmapped(acceptor.peer.address()));
    accept(acceptor);
  });
}

}  // namespace ttt::server
