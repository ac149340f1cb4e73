// Takes each new connection, works out from its first bytes who it is and what it speaks, and hands it on.
#pragma once

#include <optional>
#include <vector>

#include "server/net/certificate.hpp"
#include "server/net/loop.hpp"

namespace ttt::server {

/// What a client's wrong guesses and new sessions are counted against: its address, or for IPv6 its /64 network, all of
/// which one machine may have.
std::string rate_limit_key(const asio::ip::address& client);

/// A new connection, and what is known of it so far.
struct Arrival {
  Stream stream;
  asio::ip::address peer;
  ConnectionLimiter::Pass pass;
  std::string first_bytes;  ///< What has already been read from the stream.
  bool input_ended = false;
  Problem refusal;          ///< Why it is turned away, if it is.
  bool from_proxy = false;  ///< The peer is a trusted proxy that has not yet named its client.

  /// Takes the client that a proxy has named as the peer, and counts the connection against that address.
  void forward_for(const asio::ip::address& client);
};

/// Takes on a client that sends lines of JSON. It is in line_connection.cpp.
void serve_lines(Loop& loop, Arrival arrival);

struct ProtocolDetector {
  void receive(Socket socket, const asio::ip::address& peer);

  Loop& loop;
  ConnectionLimiter& limiter;
  const std::vector<asio::ip::address>& trusted_proxies;
  /// With a certificate, the server takes TLS, and takes plain connections from loopback only.
  const std::optional<Certificate>& certificate;
  std::function<void(Arrival)> serve_http;
  RateLimitedLog refusals;
  RateLimitedLog failed_handshakes;
};

}  // namespace ttt::server
