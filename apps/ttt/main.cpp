// The `ttt` program.
#include "common/os/main.hpp"
#include "apps/ttt/command_line.hpp"
#include "tools/runner/process/sandbox.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags could throw.
  if (argc > 1 && std::string_view(argv[1]) == ttt::os::supervisor_flag)
    ttt::os::supervise_sandbox({argv + 2, argv + argc});
  return ttt::os::run_main(argc, argv, [&](ttt::os::Arguments arguments) {
    return ttt::client::CommandLine().run(argc > 0 ? argv[0] : "", std::move(arguments));
  });
}
