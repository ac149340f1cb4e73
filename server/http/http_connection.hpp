// An HTTP connection, as RFC 9110 and RFC 9112 have it. It may become a WebSocket.
#pragma once

#include "server/http/site.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol_detector.hpp"

namespace ttt::server {

void serve_http(Loop& loop, const Site& site, Arrival arrival);

}  // namespace ttt::server
