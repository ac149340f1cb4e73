#include "server/http/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <qrcodegen/qrcodegen.hpp>

#include "common/assets/web_files.hpp"
#include "common/protocol/hex_escapes.hpp"
#include "common/protocol/json_writer.hpp"
#include "server/http/export_routes.hpp"
#include "server/http/roster_route.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t longest_qr_text = 400;

WebResponse json_response(const auto& value) { return respond(200, "application/json", json_of(value)); }

WebResponse get_asset(const Site& site, const WebRequest& request) {
  const WebFile file = find_web_file(request.path()).value();
  if (file.is_packed) {
    WebResponse packed = respond(200, file.type, "");
    packed.download = Download{.bytes = file.bytes};
    return std::move(packed).with("Content-Encoding", "gzip").with("Cache-Control", "max-age=31536000, immutable");
  }
  WebResponse response = respond(200, file.type, std::string(file.bytes));
  if (file.policy != nullptr) response = std::move(response).with("Content-Security-Policy", file.policy);
  if (file.type.starts_with("text/html")) {
    const std::string policy = page_policy({request.host, site.public_url ? host_of(*site.public_url) : ""});
    response = std::move(response).with("Content-Security-Policy", policy);
  }
  return with_etag(request, std::move(response));
}

WebResponse get_health(const Site& /*site*/, const WebRequest& /*request*/) {
  return respond(200, "text/plain; charset=utf-8", "ok\n");
}

WebResponse get_metrics(const Site& site, const WebRequest& /*request*/) {
  return respond(200, "text/plain; version=0.0.4; charset=utf-8", site.metrics());
}

// This only refuses. HttpConnection itself handles a request to upgrade that comes from an allowed origin.
WebResponse get_websocket(const Site& site, const WebRequest& request) {
  if (!site.allows_origin(request)) return refusal(403, "That origin is not allowed. See --allow-origin.");
  return refusal(426, "Connect with WebSocket.").with("Upgrade", "websocket").with("Connection", "Upgrade");
}

// A page that was opened as localhost needs another address to show to the class.
WebResponse get_addresses(const Site& site, const WebRequest& request) {
  return json_response(request.from_this_machine ? site.public_addresses() : std::vector<std::string>());
}

WebResponse get_public_url(const Site& site, const WebRequest& /*request*/) { return json_response(site.public_url); }

WebResponse qr_code_of(const std::string& text) {
  if (text.size() > longest_qr_text) return refusal(400, "That is too long for a QR code.");
  // With the mask fixed, the library need not try all eight.
  const auto code = qrcodegen::QrCode::encodeSegments(qrcodegen::QrSegment::makeSegments(text.c_str()),
                                                      qrcodegen::QrCode::Ecc::MEDIUM, 1, 40, 2);
  constexpr int margin = 4;
  std::string squares;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      if (code.getModule(x, y)) squares += fmt::format("M{},{}h1v1h-1z", x + margin, y + margin);
    }
  }
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
                  R"(<path fill="#fff" d="M0,0h{0}v{0}H0z"/><path d="{1}"/></svg>)",
                  code.getSize() + (2 * margin), squares);
  return respond(200, "image/svg+xml", std::move(svg));
}

WebResponse get_qr_code(const WebRequest& request) {
  return with_etag(request, qr_code_of(decode_hex_escapes(request.target.substr(request.target.find('?') + 1))));
}

// A pupil's sign-in code is sent as a body, because a query would end up in a proxy's log.
WebResponse post_qr_code(const WebRequest& request) { return qr_code_of(request.body); }

constexpr auto routes = std::to_array<Route>({
    {.method = "GET", .path = "/healthz", .quick = get_health},
    {.method = "GET", .path = "/metrics", .quick = get_metrics},
    {.method = "GET", .path = "/ws", .quick = get_websocket},
    {.method = "GET", .path = "/addresses", .quick = get_addresses},
    {.method = "GET", .path = "/public-url", .quick = get_public_url},
    {.method = "GET", .path = "/downloads", .quick = get_downloads},
    {.method = "GET", .path = download_folder, .quick = get_download},
    {.method = "GET", .path = "/qr.svg", .slow = get_qr_code},
    {.method = "POST", .path = "/sign-in", .quick = post_sign_in},
    {.method = "POST", .path = "/secret-qr.svg", .slow = post_qr_code, .needs_admin_key = true},
    {.method = "POST", .path = "/roster", .slow = post_roster, .needs_admin_key = true, .may_take_much_memory = true},
    {.method = "POST", .path = "/csv", .slow = post_csv, .needs_admin_key = true, .may_take_much_memory = true},
    {.method = "POST",
     .path = "/hand-ins.zip",
     .from_history = post_hand_ins_zip,
     .needs_admin_key = true,
     .may_take_much_memory = true},
});
constexpr Route asset_route{.method = "GET", .quick = get_asset};

constexpr auto known_methods =
    std::to_array<std::string_view>({"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PATCH", "CONNECT", "TRACE"});

bool same_origin(std::string_view a, std::string_view b) {
  if (b.ends_with('/')) b.remove_suffix(1);
  return same_but_for_case(a, b);
}

}  // namespace

Expected<Route, WebResponse> route_for(const WebRequest& request) {
  if (std::ranges::find(known_methods, request.method) == known_methods.end())
    return refusal(501, "This server does not know that method.");
  const auto* const listed = std::ranges::find_if(routes, [path = request.path()](const Route& each) {
    return each.path.ends_with('/') ? path.starts_with(each.path) : path == each.path;
  });
  if (listed == routes.end() && !find_web_file(request.path())) return refusal(404, "There is no such page.");

  const Route& route = listed != routes.end() ? *listed : asset_route;
  if (route.method == (request.method == "HEAD" ? "GET" : request.method)) return route;
  return refusal(405, "That method is not allowed here.")
      .with("Allow", route.method == "GET" ? "GET, HEAD" : std::string(route.method));
}

bool Site::is_admin(const WebRequest& request) const {
  const auto given = request.credentials("Bearer");
  return admin_key && given && same_secret(*given, *admin_key);
}

bool Site::allows_origin(const WebRequest& request) const {
  if (!request.origin) return true;
  const auto matches = [&](const std::string& allowed) { return same_origin(*request.origin, allowed); };
  return matches("http://" + request.host) || matches("https://" + request.host) ||
         std::ranges::any_of(allowed_origins, matches);
}

}  // namespace ttt::server
