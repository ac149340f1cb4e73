// What the server answers over HTTP. It reads no file, and shows no game: games are seen only through /ws.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ttt::server {

struct WebRequest {
  std::string method;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  std::string authorization;
  std::string body;
  bool from_this_machine = false;

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
};

struct WebResponse {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

struct Site {
  std::optional<std::string> admin_key;
  std::vector<std::string> allowed_origins;
  std::function<std::vector<std::string>()> public_addresses;
  std::function<std::string()> metrics;

  WebResponse answer(const WebRequest& request) const;
  bool is_admin(const WebRequest& request) const;
  bool allows_origin(const WebRequest& request) const;
};

WebResponse refusal(unsigned status, const std::string& why);

/// Sends a plain request to the same place over TLS.
WebResponse redirect_to_https(const WebRequest& request);

}  // namespace ttt::server
