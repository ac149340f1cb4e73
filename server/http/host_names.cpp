#include "server/http/host_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/asio/ip/address.hpp>
#include <cctype>
#include <optional>

namespace ttt::server {
namespace {

// Nobody can register a name under these. The first five are reserved, and the rest are what routers and school
// networks use by custom (RFC 6762, appendix G).
constexpr auto local_endings =
    std::to_array<std::string_view>({".localhost", ".local", ".home.arpa", ".internal", ".test", ".lan", ".home",
                                     ".corp", ".intranet", ".private", ".localdomain"});

/// The host without its port and any final dot, or nothing if it has characters that no name or address has.
std::optional<std::string_view> name_in_host(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  if (host.ends_with('.')) host.remove_suffix(1);
  const bool has_brackets = host.starts_with('[') && host.ends_with(']');
  const auto fits = [&](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_' || (has_brackets && (c == ':' || c == '%'));
  };
  const std::string_view inner = has_brackets ? host.substr(1, host.size() - 2) : host;
  return !inner.empty() && std::ranges::all_of(inner, fits) ? std::optional(host) : std::nullopt;
}

bool is_address_or_local_name(std::string_view name) {
  boost::system::error_code error;
  if (name.starts_with('[')) {
    boost::asio::ip::make_address_v6(name.substr(1, name.find_first_of("%]") - 1), error);
    return !error;
  }
  boost::asio::ip::make_address_v4(name, error);
  const auto is_its_ending = [&](std::string_view ending) {
    return name.size() > ending.size() && same_but_for_case(name.substr(name.size() - ending.size()), ending);
  };
  return !error || name.find('.') == std::string_view::npos || std::ranges::any_of(local_endings, is_its_ending);
}

}  // namespace

bool is_accepted_host(std::string_view host, const std::vector<std::string>& origins) {
  if (host.empty()) return true;
  const auto name = name_in_host(host);
  if (!name) return false;
  const auto has_the_name = [&](const std::string& origin) {
    return same_but_for_case(name_in_host(host_of(origin)).value_or(""), *name);
  };
  return is_address_or_local_name(*name) || std::ranges::any_of(origins, has_the_name);
}

WebResponse refusal_of_host(std::string_view host) {
  return refusal(403, fmt::format("This server has not been told that it goes by that name.\n\n"
                                  "Open it by its IP address, or ask whoever runs it to start it with\n\n"
                                  "    --public-url http://{}\n\n"
                                  "Behind a proxy that has a certificate, that is https://.",
                                  name_in_host(host) ? host : "NAME:PORT"));
}

}  // namespace ttt::server
