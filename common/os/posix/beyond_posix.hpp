// The few things for which POSIX has no call. linux.cpp has them, and another Unix needs a file like it.
#pragma once

#include <chrono>

namespace ttt::os {

void lower_this_threads_priority();
void set_keepalive_times(int socket, std::chrono::seconds silence);

}  // namespace ttt::os
