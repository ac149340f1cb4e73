// What the server answers over HTTP. It reads no file, and shows no game: games are seen only through /ws.
#pragma once

#include <boost/asio/ip/address.hpp>
#include <functional>
#include <memory>

#include "common/protocol/expected.hpp"
#include "server/http/offered_files.hpp"
#include "server/http/sign_in_route.hpp"
#include "server/http/upload_room.hpp"
#include "server/http/web_message.hpp"
#include "server/records/archive.hpp"

namespace ttt::server {

struct Site {
  std::optional<std::string> admin_key;
  std::vector<std::string> allowed_origins;
  std::optional<std::string> public_url;
  std::function<std::vector<std::string>()> public_addresses;
  std::function<std::string()> metrics;
  std::vector<OfferedFile> offered_files;
  std::vector<boost::asio::ip::address> trusted_proxies;
  std::unique_ptr<SignInLink> sign_in_link;  ///< Null unless the server has given out a link.
  UploadRoom upload_room;

  bool is_admin(const WebRequest& request) const;
  bool allows_origin(const WebRequest& request) const;
};

struct Route {
  std::string_view method;  ///< A route for GET also answers HEAD.
  std::string_view path;    ///< A path that ends with a slash matches everything under it.
  /// A route has one of these three. The last two are run as jobs, so they cannot use the site.
  WebResponse (*quick)(const Site&, const WebRequest&) = nullptr;
  WebResponse (*slow)(const WebRequest&) = nullptr;
  WebResponse (*from_history)(const WebRequest&, Archive&) = nullptr;
  bool needs_admin_key = false;
  bool may_take_much_memory = false;
};

/// The route for a request, or the response that says why it has none.
Expected<Route, WebResponse> route_for(const WebRequest& request);

}  // namespace ttt::server
