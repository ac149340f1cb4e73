// `ttt engine` and `ttt solve`.
#include <fmt/core.h>

#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "apps/ttt/tools/commands.hpp"
#include "tools/engine/gomocup_engine.hpp"
#include "tools/engine/solve.hpp"

namespace ttt::commands {
namespace {

void add_threads_flag(cli::Command& command, int& threads) {
  threads = 1;
  command.add_option("--threads", "N", threads, "Search on this many threads (default 1)").between(1, 256);
}

void add_engine(cli::Command& command) {
  auto& threads = command.make<int>();
  add_threads_flag(command, threads);
  command.on_run([&] { tools::run_gomocup_engine(threads); });
}

void add_solve(cli::Command& command) {
  auto& position = command.make<std::string>();
  auto& terms = command.make<TermsFlags>();
  auto& limits = command.make<tools::SolveLimits>();
  command.add_option("position,--position", "ROWS", position, "Such as O../.X./... (default: the empty board)");
  terms.add_board_to(command);
  command.add_option("--seconds", "N", limits.seconds, "Give up after this long (default 60)").between(0, 31'536'000);
  command.add_option("--memory", "MIB", limits.memory_mib, "Give up at this much memory (default 1024)")
      .between(1, 1'048'576);
  add_threads_flag(command, limits.threads);
  const client::Output& output = add_json_flag(command);
  command.on_run([&] {
    const std::vector<std::string> rows = tools::rows_in(position);
    if (!rows.empty() && terms.size.empty()) terms.size = fmt::format("{}x{}", rows.size(), rows.front().size());
    solve(rows, terms.resolved().rules, limits, output);
  });
}

}  // namespace

void add_engine_and_solve(cli::Command& ttt) {
  add_engine(ttt.add_command("engine", "Be `hard` as a Gomocup engine, as a copy of ttt named pbrain-* is"));
  add_solve(ttt.add_command("solve", "Find the result of a board with best play"));
}

}  // namespace ttt::commands
