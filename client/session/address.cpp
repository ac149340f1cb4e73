#include "client/session/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "common/protocol/hex_escapes.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

constexpr std::string_view page_route = "/#/";
constexpr std::string_view transfer_route = "/#/transfer/";

}  // namespace

std::string Address::text() const {
  return fmt::format("{}{}:{}", tls ? "tls://" : "", host.find(':') == std::string::npos ? host : '[' + host + ']',
                     port);
}

bool Address::is_loopback() const {
  const bool numeric = host.find_first_not_of("0123456789.") == std::string::npos;
  return host == "localhost" || host == "::1" || (numeric && host.starts_with("127."));
}

bool is_an_address(std::string_view word) {
  return word == "localhost" || word.find_first_of(".:") != std::string_view::npos;
}

Address parse_address(std::string_view text) {
  const auto wrong = [text](std::string_view why) {
    return std::invalid_argument(
        fmt::format(R"("{}" is not a server address: {}. Write HOST or HOST:PORT)", text, why));
  };
  Address address;
  std::string_view rest = trimmed(text);
  // The address on a classroom's board is often the browser's.
  for (const std::string_view scheme : {"tls://", "https://", "http://"}) {
    if (!rest.starts_with(scheme)) continue;
    rest.remove_prefix(scheme.size());
    address.tls = scheme != "http://";
    break;
  }
  if (rest.find("://") != std::string_view::npos) throw wrong("only tls:// may go before the host");
  rest = rest.substr(0, rest.find(page_route));
  if (rest.ends_with('/')) rest.remove_suffix(1);

  std::string_view host = rest;
  if (rest.starts_with('[')) {
    const auto close = rest.find(']');
    if (close == std::string_view::npos) throw wrong("it has no closing ]");
    host = rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
  } else {
    if (std::ranges::count(rest, ':') == 1) host = rest.substr(0, rest.find(':'));
    rest.remove_prefix(host.size());
  }
  if (host.empty() || host.find_first_of("/ ") != std::string_view::npos) throw wrong("it names no host");
  address.host = host;

  if (!rest.empty()) {
    const char* end = rest.data() + rest.size();
    const auto parsed = std::from_chars(rest.data() + 1, end, address.port);
    if (rest.front() != ':' || parsed.ec != std::errc() || parsed.ptr != end || address.port == 0) {
      throw wrong("a port is a number from 1 to 65535");
    }
  }
  return address;
}

std::string transfer_link(const Address& server, const std::string& code) {
  return fmt::format("{}://{}{}{}", server.tls ? "https" : "http", Address{server.host, server.port}.text(),
                     transfer_route, code);
}

std::vector<std::string> page_parts_in(std::string_view link) {
  std::vector<std::string> parts;
  const auto route = link.find(page_route);
  std::string_view rest = route == std::string_view::npos ? "" : trimmed(link.substr(route + page_route.size()));
  while (!rest.empty()) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    parts.push_back(decode_hex_escapes(part));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  }
  return parts;
}

std::optional<std::string> transfer_code_in(std::string_view link) {
  const std::vector<std::string> parts = page_parts_in(link);
  return parts.size() > 1 && parts[0] == "transfer" ? std::optional(parts[1]) : std::nullopt;
}

}  // namespace ttt::client
