// The ways to start playing, which the commands and `ttt menu` share.
#pragma once

#include <stdexcept>

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/play_flags.hpp"
#include "server/app/options.hpp"

namespace ttt::commands {

/// `printed` is what the user was just told, which a full-screen view would hide and so shows again.
void play_on_server(const client::Login& login, const PlayFlags& options, const std::string& printed = {});

void play_locally(const PlayFlags& options);

/// Adds the flags of `ttt-server`, and returns the options that they set.
const server::Options& add_hosting_flags(cli::Command& command);

void host(server::Options server_options, LoginFlags login_flags, const PlayFlags& play_flags);

struct NoServerFound : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The only server on the network, or the one that the user picks. Throws with advice if there is none.
client::Address choose_server();

}  // namespace ttt::commands
