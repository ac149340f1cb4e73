// A connection that carries one JSON message a line.
#pragma once

#include "server/net/loop.hpp"

namespace ttt::server {

void serve_lines(Loop& loop, Socket socket, Gate::Pass pass, const Problem& refusal);

}  // namespace ttt::server
