// The server's counts, in Prometheus's text format.
#pragma once

#include "server/net/loop.hpp"

namespace ttt::server {

std::string metrics_text(const Loop& loop, const ConnectionLimiter& limiter);

}  // namespace ttt::server
