#include "tools/runner/languages/tool_run.hpp"

#include <stdexcept>

#include "common/os/interrupts.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/stopwatch.hpp"

namespace ttt::tools {

ToolRun run_to_end(const os::Command& command) {
  constexpr std::chrono::minutes longest_run{1};
  constexpr std::size_t most_output = 16'000;
  os::Process process(command, false);
  process.input().close();
  const os::ProcessorUse before = process.processor_use();
  Stopwatch stopwatch;
  const auto is_late = [&] {
    const auto elapsed = stopwatch.read();
    return elapsed > longest_run && on_an_idle_machine(elapsed, before, process.processor_use()) > longest_run;
  };

  ToolRun run;
  bool output_open = true;
  while (os::wait_until([&] { return is_late() || (output_open ? process.output().ready() : process.has_exited()); }) &&
         output_open && !is_late()) {
    const auto bytes = process.output().read();
    output_open = bytes.has_value();
    if (run.output.size() < most_output) run.output += bytes.value_or("");
  }
  const auto exit = process.stop();
  if (os::interrupted()) throw std::runtime_error("interrupted");
  run.succeeded = exit && exit->succeeded();
  run.errors = process.errors().head;
  if (!exit) run.errors += "\nThe compiler was stopped after a minute.";
  if (exit && !exit->crash.empty()) run.errors += "\nThe compiler was stopped: " + exit->crash + '.';
  return run;
}

}  // namespace ttt::tools
