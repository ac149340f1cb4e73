// `ttt worker`: takes jobs from a server, runs each in the sandbox on a thread of its own, and reports on them.
#pragma once

#include "client/session/remote.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::tools {

struct WorkerOptions {
  client::Login server;  ///< Only its address and its certificates are used.
  std::string key;
  std::optional<SandboxKind> sandbox;  ///< Never `none`. By default, the first that works.
  std::optional<int> jobs;
  bool is_quiet = false;
};

/// Returns at an interrupt. Once it has been attached, it waits for a lost server for ever. Throws std::runtime_error
/// if there is no sandbox, or if the server refuses it.
void run_worker(const WorkerOptions& options);

}  // namespace ttt::tools
