// Binds the server's one port on each of its addresses, and accepts connections.
#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "server/net/asio.hpp"
#include "server/net/log.hpp"

namespace ttt::server {

class Listener {
 public:
  using OnAccept = std::function<void(Socket, const asio::ip::address&)>;

  /// With no `addresses`, binds every IPv4 and IPv6 one. Throws std::runtime_error with advice for the operator.
  Listener(asio::io_context& io, const std::vector<std::string>& addresses, unsigned short port);

  void start(OnAccept on_accept);
  unsigned short port() const { return port_; }
  std::vector<asio::ip::address> addresses() const;

 private:
  /// Listens on one address.
  struct Acceptor {
    asio::basic_socket_acceptor<tcp, Executor> socket;
    Alarm retry;
    tcp::endpoint peer;
  };

  error_code bind(const asio::ip::address& address, bool both_families);
  void accept(Acceptor& acceptor);

  asio::io_context& io_;
  unsigned short port_;
  std::list<Acceptor> acceptors_;
  OnAccept on_accept_;
  RateLimitedLog failures_;
};

/// Reads the IP address that was given with a flag. Throws std::invalid_argument, naming the flag.
asio::ip::address address_from_flag(std::string_view flag, const std::string& text);

/// Turns ::ffff:192.0.2.1 into 192.0.2.1. A socket that takes both IPv4 and IPv6 gives its IPv4 peers in that form.
asio::ip::address unmapped(const asio::ip::address& address);

}  // namespace ttt::server
