// `ttt host`: a server on a second thread, and a player on the first. With main.cpp, all of `ttt` that knows the
// server.
#pragma once

#include "apps/ttt/options.hpp"
#include "server/app/options.hpp"

namespace ttt::client {

void host(server::Options server_options, ServerOptions login_options, const PlayOptions& play_options);

}  // namespace ttt::client
