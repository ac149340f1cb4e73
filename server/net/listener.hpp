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
  struct Door {
    tcp::acceptor acceptor;
    asio::steady_timer pause;
    tcp::endpoint peer;
  };

  error_code bind(const asio::ip::address& address, bool both_families);
  void accept(Door& door);

  asio::io_context& io_;
  unsigned short port_;
  std::list<Door> doors_;
  OnAccept on_accept_;
  SparingLog failures_;
};

/// Throws std::invalid_argument, naming the flag.
asio::ip::address address_from_flag(std::string_view flag, const std::string& text);

/// An IPv4 peer of a socket that takes both families has an IPv6 form, which this undoes.
asio::ip::address unmapped(const asio::ip::address& address);

}  // namespace ttt::server
