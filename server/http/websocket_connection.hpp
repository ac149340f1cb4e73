// A connection that carries one JSON message in each WebSocket text message.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/loop.hpp"
#include "server/net/protocol_detector.hpp"

namespace ttt::server {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

void serve_websocket(Loop& loop, Arrival arrival, const HttpRequest& upgrade);

}  // namespace ttt::server
