// One connection to a server, carrying requests out and messages in.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "client/session/address.hpp"
#include "common/protocol/messages.hpp"

namespace ttt::client {

struct LinkError : std::runtime_error {
  enum class Cause : std::uint8_t { name, route, refused, filtered, certificate, tls, not_ttt, lost };

  LinkError(Cause its_cause, const std::string& text) : std::runtime_error(text), cause(its_cause) {}
  Cause cause;
};

class Link {
 public:
  /// Tries every address of the host. Throws LinkError, naming the address, the cause and what to try.
  /// `ca_file` holds the certificates to trust over TLS, in place of the system's.
  explicit Link(const Address& address, const std::string& ca_file = {});
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  /// A failure shows at the next `poll`.
  void send(const Request& request);

  /// Whether `poll` has a message or a failure to give. If not, the event loop wakes when one arrives.
  bool ready();

  /// The next message if one has arrived, without waiting. Throws LinkError once there will be no more.
  std::optional<Message> poll();

  /// Waits for the next message. Throws LinkError if it takes longer than any working server would.
  Message await();

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace ttt::client
