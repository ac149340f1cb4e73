// Takes each new connection, works out from its first bytes who it is and what it speaks, and hands it on.
#pragma once

#include <optional>
#include <vector>

#include "server/net/certificate.hpp"
#include "server/net/log.hpp"
#include "server/runtime/connection_limiter.hpp"

namespace ttt::server {

/// What guessing and churn are counted against. One machine may have a whole IPv6 /64.
std::string paced_as(const asio::ip::address& client);

struct Arrival {
  Stream stream;
  asio::ip::address peer;
  ConnectionLimiter::Pass pass;
  std::string opening;  ///< What was already read from the stream.
  bool input_ended = false;
  Problem refusal;          ///< All that it is to be told, if it is turned away.
  bool from_proxy = false;  ///< Whether it may say whom it speaks for.

  /// Believes a proxy's word for the client's address, and counts the connection against that.
  void forward_for(const asio::ip::address& client);
};

class ProtocolDetector {
 public:
  using Serve = std::function<void(Arrival)>;
  /// Runs something costly later, when it is its turn.
  using Defer = std::function<void(std::function<void()>)>;

  ProtocolDetector(ConnectionLimiter& limiter, std::vector<asio::ip::address> proxies, std::optional<Certificate> first,
                   Serve lines, Serve http, Defer defer)
      : certificate(std::move(first)),
        limiter_(limiter),
        proxies_(std::move(proxies)),
        serve_lines_(std::move(lines)),
        serve_http_(std::move(http)),
        defer_(std::move(defer)) {}

  void receive(Socket socket, const asio::ip::address& peer);

  /// With one, it takes TLS, and plain connections from loopback only.
  std::optional<Certificate> certificate;

 private:
  class Visit;

  ConnectionLimiter& limiter_;
  std::vector<asio::ip::address> proxies_;
  Serve serve_lines_;
  Serve serve_http_;
  Defer defer_;
  SparingLog refusals_;
  SparingLog handshakes_;
};

}  // namespace ttt::server
