// `ttt worker`.
#include "tools/worker/worker.hpp"

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/tools/sandbox_flag.hpp"

namespace ttt::commands {

void add_worker(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("worker", "Mark a server's hand-ins and play its leagues, in the sandbox");
  auto& options = command.make<tools::WorkerOptions>();
  auto& login = command.make<LoginFlags>();
  auto& sandbox = command.make<SandboxFlag>();
  login.add_server_to(command);
  command.add_option("--worker-key", "TEXT", options.key, "The server's worker key, which the teacher's page shows")
      .from_environment()
      .required();
  sandbox.add_to(command).from_environment();
  command.add_option("--jobs", "N", options.jobs, "Jobs at once (default: two for each core, or fewer in a browser)")
      .between(1, limits::worker_slots);
  command.add_flag("--quiet", options.is_quiet, "Print nothing, unless it cannot go on");
  command.on_run([&] {
    options.server = login.as_guest();
    options.server.guest = false;
    options.sandbox = sandbox.kind();
    run_worker(options);
  });
}

}  // namespace ttt::commands
