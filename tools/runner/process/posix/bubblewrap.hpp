// The outside of a sandbox. bubblewrap makes it, and starts the supervisor in it. Over an inherited socket, that sends
// out a listener on the sandbox's own loopback, and at the end what killed the program, if anything did.
#pragma once

#include "common/os/posix/descriptor.hpp"
#include "tools/runner/process/command.hpp"

namespace ttt::os {

/// Where the supervisor finds the files that it is to copy.
inline constexpr const char* sandbox_originals = "/originals";

/// The words that run `command` in its sandbox.
std::vector<std::string> bubblewrap_words(const Command& command);

void send_listener(int socket, int listener);

/// Waits for it. There is none if the sandbox could not be made.
Descriptor receive_listener(int socket);

}  // namespace ttt::os
