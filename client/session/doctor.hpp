// Finds out why a server cannot be reached, and says what to do about it.
#pragma once

#include "client/session/remote.hpp"

namespace ttt::client {

inline constexpr const char* no_server_advice =
    "To start one, run `ttt host`. To play the computer, run `ttt local --bot easy`.\n"
    "If a server is running, give its address (`ttt play HOST`), or ask `ttt doctor HOST` what is wrong.";

struct Checkup {
  std::string cause;  ///< One word, for programs. It is empty if all is well.
  std::string explanation;
};

/// Tries to sign in to the login's server.
Checkup examine(const Login& login);

/// Tries each server on the local network. If there is none, it says why that may be.
std::vector<Checkup> examine_the_network(Login login);

}  // namespace ttt::client
