// Where a server is, as people write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/limits.hpp"

namespace ttt::client {

struct Address {
  std::string host = "localhost";
  unsigned short port = default_port;
  bool tls = false;

  /// [tls://]HOST:PORT, with an IPv6 host in square brackets.
  std::string text() const;
  bool is_loopback() const;
};

/// Whether a word can be told from a command or a choice: it has a dot or a colon, or is localhost.
bool is_an_address(std::string_view word);

/// Takes HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT, each with or without tls://. Throws std::invalid_argument.
Address parse_address(std::string_view text);

/// The parts of a link to one of the browser's pages, which follow its #. It is empty for a plain address.
std::vector<std::string> page_parts_in(std::string_view link);

/// The link that takes a player's name to a browser.
std::string transfer_link(const Address& server, const std::string& code);

/// The code in such a link. `parse_address` takes the server from it.
std::optional<std::string> transfer_code_in(std::string_view link);

}  // namespace ttt::client
