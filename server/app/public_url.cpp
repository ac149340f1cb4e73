#include "server/app/public_url.hpp"

#include <stdexcept>

#include "common/protocol/names.hpp"
#include "server/http/web_message.hpp"

namespace ttt::server {
namespace {

bool has_only(std::string_view text, const std::string& allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

bool is_valid(const PublicUrl& url) {
  const std::string digits = "0123456789";
  const std::string name_characters = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz._-";
  std::string_view host = url.address;
  if (url.has_port) {
    host = host.substr(0, host.rfind(':'));
    const std::string port = url.address.substr(host.size() + 1);
    if (port.empty() || port.size() > 5 || !has_only(port, digits) || std::stoi(port) > 65'535) return false;
  }
  const bool is_ipv6 = host.starts_with('[') && host.ends_with(']');
  if (is_ipv6) host = host.substr(1, host.size() - 2);
  return !host.empty() && has_only(host, is_ipv6 ? digits + "ABCDEFabcdef:." : name_characters) &&
         has_only(url.path, name_characters + "~%/");
}

}  // namespace

std::optional<PublicUrl> parse_public_url(const std::string& text) {
  if (text.empty()) return std::nullopt;
  PublicUrl url{.tls = same_but_for_case(text.substr(0, 5), "https"), .address = host_of(text)};
  url.has_port = url.address.find(':') != std::string::npos && !url.address.ends_with(']');
  const std::string origin = url.origin();
  if (same_but_for_case(text.substr(0, origin.size()), origin)) {
    url.path = text.substr(origin.size());
    if (!url.path.ends_with('/')) url.path += '/';
    if (is_valid(url)) return url;
  }
  throw std::invalid_argument(
      "--public-url needs an address as a browser shows it, such as http://192.168.1.20:3339, not \"" +
      printable(text) + '"');
}

}  // namespace ttt::server
