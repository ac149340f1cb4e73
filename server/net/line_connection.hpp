// A connection that carries one JSON message a line. Every connection starts as one, until its first bytes say
// otherwise.
#pragma once

#include "server/net/loop.hpp"

namespace ttt::server {

/// Takes over a connection that opened with an HTTP method, with the bytes that were read from it.
using OnHttp = std::function<void(Socket, Gate::Pass, std::string)>;

/// `on_http` must outlive the connection.
void serve_lines(Loop& loop, Socket socket, Gate::Pass pass, const OnHttp& on_http, const Problem& refusal);

}  // namespace ttt::server
