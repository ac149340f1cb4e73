#include "server/http/web_message.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/protocol/hex_escapes.hpp"
#include "common/protocol/names.hpp"

namespace ttt::server {
namespace {

// It ends in `connect-src`, so that sockets can be added. The lab's page passes compiled Python from one worker to
// the next, which Firefox counts as running WebAssembly.
constexpr const char* strict_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'";

bool fits_a_policy(const std::string& host) {
  return !host.empty() && std::ranges::all_of(host, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == ':';
  });
}

// A tag includes its quotes, so a search cannot find it inside another tag.
bool lists_tag(std::string_view field, std::string_view tag, bool weak_will_do) {
  const std::size_t at = field.find(tag);
  if (at == std::string_view::npos) return field == "*";
  return weak_will_do || !field.substr(0, at).ends_with("W/");
}

}  // namespace

std::string WebRequest::parameter(const std::string& name) const {
  std::string query = target.substr(path().size());
  if (query.empty()) return "";
  query.front() = '&';
  std::ranges::replace(query, '+', ' ');  // As in a form.
  const std::size_t at = query.find('&' + name + '=');
  if (at == std::string::npos) return "";
  const std::size_t start = at + name.size() + 2;
  return decode_hex_escapes(query.substr(start, query.find('&', start) - start));
}

std::optional<std::string> WebRequest::credentials(std::string_view scheme) const {
  const std::string_view given = authorization;
  const std::size_t space = given.find(' ');
  if (space == std::string_view::npos || !same_but_for_case(given.substr(0, space), scheme)) return std::nullopt;
  return decode_hex_escapes(trimmed(given.substr(space)));
}

void WebRequest::take_host_from_target() {
  const std::size_t scheme_end = target.find("://");
  if (target.starts_with('/') || scheme_end == std::string::npos) return;
  const std::size_t host_start = scheme_end + 3;
  const std::size_t host_end = std::min(target.find_first_of("/?", host_start), target.size());
  host = target.substr(host_start, host_end - host_start);
  target.erase(0, host_end);
  if (!target.starts_with('/')) target.insert(0, "/");
}

WebResponse WebResponse::with(std::string name, std::string value) && {
  std::erase_if(headers, [&](const auto& header) { return header.first == name; });
  headers.emplace_back(std::move(name), std::move(value));
  return std::move(*this);
}

WebResponse respond(unsigned status, std::string type, std::string body) {
  return {status,
          std::move(type),
          std::move(body),
          {{"Content-Security-Policy", strict_policy},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "no-referrer"},
           {"Cache-Control", "no-cache"}}};
}

std::string page_policy(const std::vector<std::string>& hosts) {
  std::string policy = strict_policy;
  for (const std::string& host : hosts) {
    if (fits_a_policy(host)) policy += fmt::format(" ws://{0} wss://{0}", host);
  }
  return policy;
}

WebResponse refusal(unsigned status, const std::string& why) {
  return respond(status, "text/plain; charset=utf-8", why + '\n');
}

WebResponse with_etag(const WebRequest& request, WebResponse response, std::string tag) {
  if (response.status != 200) return response;
  if (tag.empty()) tag = etag_of(response.body);
  if (request.if_match && !lists_tag(*request.if_match, tag, false)) return refusal(412, "It has changed.");
  if (request.if_none_match && lists_tag(*request.if_none_match, tag, true)) response.status = 304;
  return std::move(response).with("ETag", std::move(tag));
}

std::string etag_of(const std::string& body) {
  return fmt::format("\"{:x}-{:x}\"", body.size(), std::hash<std::string>()(body));
}

std::string host_of(const std::string& url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string::npos) return "";
  const std::size_t start = scheme_end + 3;
  return url.substr(start, url.find('/', start) - start);
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::equal(a, b, {}, lower, lower);
}

}  // namespace ttt::server
