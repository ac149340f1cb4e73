#include "server/net/protocol_detector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "common/protocol/limits.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {
namespace {

enum class Protocol : std::uint8_t { lines, http };

constexpr char tls_start = 0x16;
constexpr std::string_view proxy_start = "PROXY ";
constexpr std::size_t longest_proxy_line = 107;
constexpr std::array<std::string_view, 9> http_starts{"GET ",     "HEAD ",  "POST ",    "PUT ",  "DELETE ",
                                                      "OPTIONS ", "PATCH ", "CONNECT ", "TRACE "};

// A record starts with its type, two bytes of version, of which the first is 3, and two bytes of length.
bool is_part_of_a_tls_record(std::string_view bytes) {
  constexpr std::size_t header_bytes = 5;
  const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(bytes[at])}; };
  return bytes.size() < header_bytes || (byte(1) == 3 && bytes.size() < header_bytes + (byte(3) * 256) + byte(4));
}

std::string connection_limit_key(const asio::ip::address& address) {
  return address.is_loopback() ? "" : address.to_string();
}

/// A connection may start with a proxy's line, then a TLS handshake, and then either HTTP or lines of JSON.
class NewConnection : public std::enable_shared_from_this<NewConnection> {
 public:
  NewConnection(ProtocolDetector& detector, Arrival arrival) : detector_(detector), arrival_(std::move(arrival)) {}

  void start() {
    // A client that is turned away must still speak first, since a browser needs another answer than a program does.
    const auto time_if_refused = detector_.certificate ? limits::closing_time : std::chrono::seconds(1);
    deadline_.set(arrival_.refusal ? time_if_refused : limits::hello_time, [this] { run_out_of_time(); });
    detect();
  }

 private:
  void detect() {
    const std::string_view bytes = arrival_.first_bytes;
    const auto starts_with = [&](std::string_view start) { return bytes.starts_with(start); };
    const auto may_become = [&](std::string_view start) { return start.starts_with(bytes); };
    const bool proxy_may_speak = arrival_.from_proxy && !arrival_.stream.encrypted();
    if (proxy_may_speak && starts_with(proxy_start)) {
      read_proxy_line();
    } else if (bytes.starts_with(tls_start) && !arrival_.stream.encrypted()) {
      await_tls_record();
    } else if (std::ranges::any_of(http_starts, starts_with)) {
      hand_over(Protocol::http);
    } else if (std::ranges::any_of(http_starts, may_become) || (proxy_may_speak && may_become(proxy_start))) {
      read_more();
    } else {
      hand_over(Protocol::lines);
    }
  }

  void read_more() {
    arrival_.stream.read(asio::buffer(buffer_),
                         [this, alive = shared_from_this()](error_code error, std::size_t count) {
                           arrival_.first_bytes.append(buffer_.data(), count);
                           arrival_.input_ended = error == asio::error::eof;
                           if (late_ && !arrival_.refusal) arrival_.refusal = too_slow_to_greet();
                           if (late_ || arrival_.input_ended) {
                             hand_over(Protocol::lines);
                           } else if (!error) {
                             detect();
                           }
                         });
  }

  // The line is "PROXY TCP4 CLIENT SERVER CLIENT-PORT SERVER-PORT", or "PROXY UNKNOWN".
  void read_proxy_line() {
    const auto end = arrival_.first_bytes.find('\n');
    if (end == std::string::npos && arrival_.first_bytes.size() < longest_proxy_line) {
      read_more();
      return;
    }
    std::string family;
    std::string client;
    std::istringstream(arrival_.first_bytes.substr(0, end)).ignore(proxy_start.size()) >> family >> client;
    error_code error;
    const auto address = family == "UNKNOWN" ? arrival_.peer : asio::ip::make_address(client, error);
    if (error || end == std::string::npos) {
      detector_.refusals.write(LogLevel::warn, peer() + " sent a PROXY line that is not valid");
      return;
    }
    arrival_.first_bytes.erase(0, end + 1);
    arrival_.forward_for(address);
    detect();
  }

  // The costly part of a handshake starts when the client's first record is whole. That part must wait for its turn.
  void await_tls_record() {
    if (!detector_.certificate) {
      arrival_.refusal = Error(ErrorCause::no_certificate, "This server has no certificate. Connect without TLS.");
      hand_over(Protocol::lines);
    } else if (is_part_of_a_tls_record(arrival_.first_bytes)) {
      read_more();
    } else {
      detector_.loop.when_free([self = shared_from_this()] { self->shake_hands(); });
    }
  }

  void shake_hands() {
    if (late_) return;
    auto done = [this, alive = shared_from_this()](error_code error, std::size_t) {
      if (error) {
        detector_.failed_handshakes.write(LogLevel::info,
                                          "the TLS handshake with " + peer() + " failed: " + error.message());
      } else {
        read_more();
      }
    };
    arrival_.stream.start_tls(*detector_.certificate, std::exchange(arrival_.first_bytes, {}), std::move(done));
  }

  void hand_over(Protocol protocol) {
    deadline_.cancel();
    if (detector_.certificate && !arrival_.stream.encrypted() && !arrival_.peer.is_loopback())
      arrival_.refusal = Error(ErrorCause::tls_required, "This server takes only TLS. Put tls:// before its address.");
    if (arrival_.refusal)
      detector_.refusals.write(LogLevel::info, fmt::format("turned {} away: {}", peer(), word(arrival_.refusal->code)));
    if (protocol == Protocol::http) {
      detector_.serve_http(std::move(arrival_));
    } else {
      serve_lines(detector_.loop, std::move(arrival_));
    }
  }

  // Ends the read that is waiting. A plain connection stays open, so that the client can be told why.
  void run_out_of_time() {
    late_ = true;
    error_code ignored;
    arrival_.stream.socket().cancel(ignored);
    if (arrival_.stream.encrypted()) arrival_.stream.close();
  }

  std::string peer() const { return arrival_.peer.to_string(); }

  ProtocolDetector& detector_;
  Arrival arrival_;
  Alarm deadline_{arrival_.stream.get_executor()};
  std::array<char, 512> buffer_{};
  bool late_ = false;
};

}  // namespace

std::string rate_limit_key(const asio::ip::address& client) {
  if (!client.is_v6() || client.is_loopback()) return client.to_string();
  auto bytes = client.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

void Arrival::forward_for(const asio::ip::address& client) {
  peer = unmapped(client);
  from_proxy = false;
  if (!refusal) refusal = pass.move_to(connection_limit_key(peer));
}

void ProtocolDetector::receive(Socket socket, const asio::ip::address& peer) {
  Arrival arrival{Stream(std::move(socket)), peer};
  arrival.from_proxy = std::ranges::count(trusted_proxies, peer) > 0;
  if (auto pass = limiter.admit(arrival.from_proxy ? "" : connection_limit_key(peer))) {
    arrival.pass = std::move(*pass);
  } else {
    arrival.refusal = pass.error();
  }
  std::make_shared<NewConnection>(*this, std::move(arrival))->start();
}

}  // namespace ttt::server
