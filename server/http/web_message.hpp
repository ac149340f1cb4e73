// An HTTP request and its response, as plain data, and the responses that every route may give.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ttt::server {

struct WebRequest {
  std::string method;
  std::string target;  ///< A path, with any query.
  std::string host;
  std::optional<std::string> origin;
  std::string authorization;
  std::optional<std::string> if_match;
  std::optional<std::string> if_none_match;
  std::string body;
  bool from_this_machine = false;  ///< False for a request that came through a proxy.

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }

  /// A parameter of the query, or empty if it has none of that name.
  std::string parameter(const std::string& name) const;

  /// What follows `scheme` in `authorization`, percent-decoded. Nothing if it has another scheme.
  std::optional<std::string> credentials(std::string_view scheme) const;

  /// Splits a target such as http://host/path, which any client may send, into `host` and `target`.
  void take_host_from_target();
};

struct Download {
  std::string_view bytes;
  std::shared_ptr<const std::string> owner;  ///< Null if the bytes are built into the program.
};

struct WebResponse {
  unsigned status = 200;
  std::string type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  std::optional<Download> download;  ///< Sent in place of `body`, for as long as the client keeps reading.

  std::string_view content() const { return download ? download->bytes : body; }

  /// Sets a header field.
  WebResponse with(std::string name, std::string value) &&;
};

/// Makes a response, with the headers that keep a page from loading anything from elsewhere.
WebResponse respond(unsigned status, std::string type, std::string body);

/// The Content-Security-Policy of a page that is reached at one of `hosts`. Their sockets are named, because Safari
/// before 15.4 does not take 'self' to cover them.
std::string page_policy(const std::vector<std::string>& hosts);

WebResponse refusal(unsigned status, const std::string& why);

/// Tags a response, and gives 304 or 412 instead if the request's conditions say so. The tag is a hash of the body,
/// unless one is given that `etag_of` made earlier.
WebResponse with_etag(const WebRequest& request, WebResponse response, std::string tag = {});
std::string etag_of(const std::string& body);

/// The host in a URL, with its port if it has one. Empty for text that is not a URL, such as the origin "null".
std::string host_of(const std::string& url);

bool same_but_for_case(std::string_view a, std::string_view b);

}  // namespace ttt::server
