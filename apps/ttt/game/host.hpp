// `ttt host`: a server on a second thread, and a player on the first.
#pragma once

#include "apps/ttt/game/play.hpp"
#include "server/app/options.hpp"

namespace ttt::commands {

/// Adds the flags of `ttt-server`, and returns the options that they set.
const server::Options& add_hosting_flags(cli::Command& command);

void host(server::Options server_options, LoginFlags login_flags, const PlayFlags& play_flags);

}  // namespace ttt::commands
