// The ways to start playing, which the commands and `ttt menu` share.
#pragma once

#include <stdexcept>

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/play_flags.hpp"
#include "server/app/options.hpp"

namespace ttt::commands {

/// What `ttt host` has told the user about its server.
struct Invitation {
  std::string text;                        ///< A full-screen view would hide it, and so shows it again.
  std::optional<client::Address> address;  ///< The one that other devices can reach.
};

void play_on_server(client::Login login, const PlayFlags& options, const Invitation& invitation = {});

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
