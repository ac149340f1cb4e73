// The `ttt` program, with every command.
#include "common/os/main.hpp"
#include "apps/ttt/game/commands.hpp"
#include "apps/ttt/tools/commands.hpp"
#include "common/os/files.hpp"
#include "tools/runner/languages/languages.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace {

using namespace ttt;
using namespace ttt::commands;

constexpr const char* tools_examples = R"(  ttt new python                        Start writing a bot
  ttt match bot.py random --games 100
  ttt grade hand-ins                    Grade a folder of pupils' bots
  ttt tournament create 7b              Then pupils run `ttt play --tournament 7b`
  ttt class create 7b --roster 7b.csv   A class for a term; then `ttt play --code ask`
)";

void add_commands(cli::Command& ttt) {
  add_play(ttt);
  add_host(ttt);
  add_local(ttt);
  add_menu(ttt);
  add_games_watch_and_replay(ttt);
  add_new_check_and_bot(ttt);
  add_match(ttt);
  add_grade(ttt);
  add_engine_and_solve(ttt);
  add_servers_and_doctor(ttt);
  add_tournament(ttt);
  add_class(ttt);
}

/// Piskvork speaks the Gomocup protocol to a program with such a name, and gives it no arguments.
bool is_named_as_an_engine(const std::string& program) {
  return tools::in_lower_case(os::file_name(program)).starts_with("pbrain-");
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags could throw.
  if (argc > 1 && std::string_view(argv[1]) == os::supervisor_flag) os::supervise_sandbox({argv + 2, argv + argc});
  return os::run_main(argc, argv, [&](os::Arguments arguments) {
    if (argc > 0 && is_named_as_an_engine(argv[0]) && (arguments.empty() || arguments.front() != "engine"))
      arguments.insert(arguments.begin(), "engine");
    return run_ttt(std::move(arguments), add_commands, tools_examples);
  });
}
