// `ttt servers` and `ttt doctor`, and choosing a server when none was named.
#pragma once

#include <stdexcept>

#include "client/session/address.hpp"

namespace ttt::commands {

struct NoServerFound : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The only server on the network, or the one that the user picks. Throws with advice if there is none.
client::Address choose_server();

}  // namespace ttt::commands
