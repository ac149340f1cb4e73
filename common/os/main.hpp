// What both programs do before and after their own work.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ttt::os {

/// The arguments after the program's name.
using Arguments = std::vector<std::string>;

/// Calls `run` with an EventLoop and the Console in place, and returns its exit status. If that is a failure, and the
/// window would close on its message, it first waits for Enter.
int run_main(int argc, char** argv, const std::function<int(Arguments)>& run);

/// Returns the arguments in UTF-8. On Windows it does not use argv, which may have lost letters.
Arguments arguments_of(int argc, char** argv);

}  // namespace ttt::os
