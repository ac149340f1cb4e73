// HTTP and WebSocket connections. They share a file because Beast is slow to compile.
#pragma once

#include "server/net/loop.hpp"
#include "server/web/site.hpp"

namespace ttt::server {

/// `opening` holds the bytes that were already read from the socket.
void serve_http(Loop& loop, const Site& site, Socket socket, Gate::Pass pass, std::string_view opening);

}  // namespace ttt::server
