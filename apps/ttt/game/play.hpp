// `ttt play` and `ttt local`.
#pragma once

#include "apps/ttt/options.hpp"

namespace ttt::client {

/// `printed` is what the user was just told, which a full-screen view would hide and so shows again.
void play_on_server(const Login& login, const PlayOptions& options, const std::string& printed = {});

void play_locally(const PlayOptions& options);

}  // namespace ttt::client
