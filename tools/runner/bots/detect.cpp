// Finds out whether a program speaks `tcp` or `text`.
#include "client/terminal/input_line.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/program.hpp"
#include "tools/runner/bots/puzzles.hpp"

namespace ttt::tools {

Detected detect_protocol(const os::Command& command, const Rules& rules, Millis move_time, const BotOptions& options) {
  Program program(command, {.excuse_busy_machine = true, .start_time = options.start_time});
  program.launch_with_port();
  program.begin_move(move_time);
  // Even a search of every game to its end is quick from here.
  program.write(text_question(quiet_game(rules, {}, rules.cells() - 3, 0).board(), move_time));

  os::Input& output = program.process().output();
  bool output_open = true;
  Lines lines;
  const auto has_printed = [&] { return output_open && output.ready(); };
  while (program.wait_in_time(
      [&] { return program.port().ready() || has_printed() || (!output_open && program.process().has_exited()); })) {
    if (program.port().ready()) return {Spec::Kind::tcp, true};
    if (!output_open) break;
    const auto bytes = output.read();
    output_open = bytes.has_value();
    const bool flooded = !lines.add(bytes.value_or("\n"));
    while (const auto line = lines.next()) {
      if (client::parse_cell(*line)) return {Spec::Kind::text, true};
    }
    if (flooded) break;
  }
  // It may have connected just before it died.
  if (os::wait_until([&] { return program.port().ready(); }, Millis(0))) return {Spec::Kind::tcp, true};
  return {};
}

}  // namespace ttt::tools
