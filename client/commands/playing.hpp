// `ttt play` and `ttt local`.
#pragma once

#include "client/commands/options.hpp"

namespace ttt::client {

void play_on_server(const Login& login, const PlayOptions& options);

void play_locally(const PlayOptions& options);

}  // namespace ttt::client
