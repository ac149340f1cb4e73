// Finding servers on the local network: a probe broadcast by UDP, and its answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ttt::discovery {

/// Whatever a server's TCP port is.
inline constexpr unsigned short port = 3339;

/// A probe is padded to this size and an answer never exceeds it, so nobody can use a server to amplify traffic.
inline constexpr std::size_t probe_bytes = 256;

struct Answer {
  std::string id;  ///< The same on every interface, and new with each start.
  std::string name;
  unsigned short port = 0;
  std::optional<std::string> host;  ///< Where to connect, if not to where the answer came from.
  bool password = false;
  bool tls = false;
};

std::string probe();
bool is_probe(std::string_view datagram);

std::string encode(const Answer& answer);
std::optional<Answer> decode_answer(std::string_view datagram);

}  // namespace ttt::discovery
