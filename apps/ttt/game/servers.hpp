// `ttt servers` and `ttt doctor`, and choosing a server when none was named.
#pragma once

#include "apps/ttt/options.hpp"

namespace ttt::client {

struct NoServerFound : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void list_servers(bool json);

/// The only server on the network, or the one that the user picks. Throws with advice if there is none.
Address choose_server();

/// Returns whether all is well.
bool doctor(const ServerOptions& options, bool json);

}  // namespace ttt::client
