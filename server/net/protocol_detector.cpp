#include "server/net/protocol_detector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "common/protocol/limits.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {
namespace {

constexpr char tls_opening = 0x16;
constexpr std::size_t tls_major_version = 3;
constexpr std::string_view proxy_opening = "PROXY ";
constexpr std::size_t longest_proxy_line = 107;
constexpr std::array<std::string_view, 9> http_openings{"GET ",     "HEAD ",  "POST ",    "PUT ",  "DELETE ",
                                                        "OPTIONS ", "PATCH ", "CONNECT ", "TRACE "};

std::string counted_as(const asio::ip::address& address) { return address.is_loopback() ? "" : address.to_string(); }

}  // namespace

std::string paced_as(const asio::ip::address& client) {
  if (!client.is_v6() || client.is_loopback()) return client.to_string();
  auto bytes = client.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

void Arrival::forward_for(const asio::ip::address& client) {
  peer = unmapped(client);
  from_proxy = false;
  if (!refusal) refusal = pass.move_to(counted_as(peer));
}

/// One connection's stay. It may open with a proxy's line, then a TLS handshake, and then HTTP or JSON lines.
class ProtocolDetector::Visit : public std::enable_shared_from_this<Visit> {
 public:
  Visit(ProtocolDetector& detector, Arrival arrival)
      : detector_(detector), arrival_(std::move(arrival)), timer_(arrival_.stream.get_executor()) {}

  void start() {
    // Someone who is turned away must still speak first, or a browser could not be told apart from a program.
    const auto to_be_refused = detector_.certificate ? limits::closing_time : std::chrono::seconds(1);
    timer_.expires_after(arrival_.refusal ? to_be_refused : limits::hello_time);
    timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->run_out_of_time();
    });
    look();
  }

 private:
  void run_out_of_time() {
    late_ = true;
    error_code ignored;
    arrival_.stream.encrypted() ? arrival_.stream.close() : void(arrival_.stream.next_layer().cancel(ignored));
  }

  void read_more() {
    arrival_.stream.async_read_some(asio::buffer(input_),
                                    [this, alive = shared_from_this()](error_code error, std::size_t count) {
                                      arrival_.opening.append(input_.data(), count);
                                      arrival_.input_ended = error == asio::error::eof;
                                      if (late_ && !arrival_.refusal) arrival_.refusal = too_slow_to_greet();
                                      if (late_ || arrival_.input_ended) return hand_on(false);
                                      if (!error) look();
                                    });
  }

  void look() {
    const std::string_view opening = arrival_.opening;
    const auto opens_with = [&](std::string_view start) { return opening.starts_with(start); };
    const auto may_become = [&](std::string_view start) { return start.starts_with(opening); };
    const bool proxy_may_speak = arrival_.from_proxy && !arrival_.stream.encrypted();
    if (proxy_may_speak && opens_with(proxy_opening)) return take_proxy_line();
    if (opening.starts_with(tls_opening) && !arrival_.stream.encrypted()) return take_tls_record();
    if (std::ranges::any_of(http_openings, opens_with)) return hand_on(true);
    if (std::ranges::any_of(http_openings, may_become) || (proxy_may_speak && may_become(proxy_opening)))
      return read_more();
    hand_on(false);
  }

  // PROXY TCP4 CLIENT SERVER CLIENT-PORT SERVER-PORT, or PROXY UNKNOWN.
  void take_proxy_line() {
    const auto end = arrival_.opening.find('\n');
    if (end == std::string::npos && arrival_.opening.size() < longest_proxy_line) return read_more();
    std::string family;
    std::string client;
    std::istringstream(arrival_.opening.substr(0, end)).ignore(proxy_opening.size()) >> family >> client;
    error_code error;
    const auto address = family == "UNKNOWN" ? arrival_.peer : asio::ip::make_address(client, error);
    if (error || end == std::string::npos)
      return detector_.refusals_.warn(fmt::format("{} sent a PROXY line that is not valid", peer()));
    arrival_.opening.erase(0, end + 1);
    arrival_.forward_for(address);
    look();
  }

  // The handshake's cost comes with the last byte of the client's first record, so that is awaited here.
  void take_tls_record() {
    if (!detector_.certificate) {
      arrival_.refusal = Error(ErrorCause::no_certificate, "This server has no certificate. Connect without TLS.");
      return hand_on(false);
    }
    constexpr std::size_t header_bytes = 5;
    const std::string& opening = arrival_.opening;
    const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(opening[at])}; };
    if (opening.size() < header_bytes) return read_more();
    const bool is_tls = byte(1) == tls_major_version;
    if (is_tls && opening.size() < header_bytes + (byte(3) * 256) + byte(4)) return read_more();
    detector_.defer_([self = shared_from_this()] { self->shake_hands(); });
  }

  void shake_hands() {
    if (late_) return;
    arrival_.stream.encrypt([this](Socket socket) { return detector_.certificate->tunnel(std::move(socket)); })
        .handshake(std::exchange(arrival_.opening, {}), [this, alive = shared_from_this()](error_code error, auto) {
          if (!error) return read_more();
          detector_.handshakes_.info(fmt::format("the TLS handshake with {} failed: {}", peer(), error.message()));
        });
  }

  void hand_on(bool http) {
    if (detector_.certificate && !arrival_.stream.encrypted() && !arrival_.peer.is_loopback()) {
      arrival_.refusal = Error{ErrorCause::tls_required, "This server takes only TLS. Put tls:// before its address."};
    }
    if (arrival_.refusal)
      detector_.refusals_.info(fmt::format("turned {} away: {}", peer(), word(arrival_.refusal->code)));
    (http ? detector_.serve_http_ : detector_.serve_lines_)(std::move(arrival_));
  }

  std::string peer() const { return arrival_.peer.to_string(); }

  ProtocolDetector& detector_;
  Arrival arrival_;
  asio::steady_timer timer_;
  std::array<char, 512> input_{};
  bool late_ = false;
};

void ProtocolDetector::receive(Socket socket, const asio::ip::address& peer) {
  Arrival arrival{Stream(std::move(socket)), peer};
  arrival.from_proxy = std::ranges::find(proxies_, peer) != proxies_.end();
  if (auto pass = limiter_.admit(arrival.from_proxy ? "" : counted_as(peer))) {
    arrival.pass = std::move(*pass);
  } else {
    arrival.refusal = pass.error();
  }
  std::make_shared<Visit>(*this, std::move(arrival))->start();
}

}  // namespace ttt::server
