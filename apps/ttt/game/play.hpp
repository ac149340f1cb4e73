// `ttt play` and `ttt local`. `ttt host` and `ttt menu` play through these too.
#pragma once

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/play_flags.hpp"

namespace ttt::commands {

/// `printed` is what the user was just told, which a full-screen view would hide and so shows again.
void play_on_server(const client::Login& login, const PlayFlags& options, const std::string& printed = {});

void play_locally(const PlayFlags& options);

}  // namespace ttt::commands
