// The `ttt` program. A build with TTT_TOOLS=OFF has only the commands for playing, and links nothing of tools/.
#include "common/os/main.hpp"
#include "apps/ttt/commands.hpp"
#include "client/session/address.hpp"
#include "common/os/desktop.hpp"
#include "common/os/files.hpp"
#include "common/os/interrupts.hpp"
#include "tools/runner/languages/languages.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace {

using namespace ttt;
using namespace ttt::commands;

constexpr bool has_tools = TTT_TOOLS != 0;

constexpr const char* game_examples = R"(Examples:
  ttt host                              Start a server, and play the first person who joins
  ttt 192.168.1.20                      Join that server; short for `ttt play`
  ttt play HOST --room ours --size 15x15 --clock 3+2
  ttt local                             Two people, one keyboard
  ttt local --bot hard --size 15x15     Five in a row against the computer
  ttt games --server HOST               List its games; then `ttt watch 7` or `ttt replay 7`
)";

constexpr const char* tools_examples = R"(  ttt new python                        Start writing a bot
  ttt match bot.py random --games 100
  ttt grade hand-ins                    Grade a folder of pupils' bots
  ttt tournament create 7b              Then pupils run `ttt play --tournament 7b`
  ttt class create 7b --roster 7b.csv   A class for a term; then `ttt play --code ask`
  ttt assignment create week1 --class 7b --ready win-or-block
  ttt hand-in bot.py --assignment week1 --code ask
)";

constexpr const char* how_to_get_the_tools = R"(
This ttt was built without the commands for bots and for teachers. To add them, run `scripts/play --help`,
or build it with -DTTT_TOOLS=ON.
)";

void add_commands(cli::Command& ttt) {
  add_play(ttt);
  add_host(ttt);
  add_local(ttt);
  add_menu(ttt);
  add_games_watch_and_replay(ttt);
  if constexpr (has_tools) {
    add_new_check_and_bot(ttt);
    add_match(ttt);
    add_grade(ttt);
    add_engine_and_solve(ttt);
  }
  add_servers_and_doctor(ttt);
  if constexpr (has_tools) {
    add_tournament(ttt);
    add_class(ttt);
    add_assignment(ttt);
    add_hand_in(ttt);
    add_worker(ttt);
  }
}

/// `play` may be left out before its flags, and before an address that could be no command.
bool begins_play(std::string_view word) {
  for (const char* own_flag : {"--help", "-h", "--version", "--manual", "--completion"}) {
    if (word == own_flag) return false;
  }
  return word.starts_with('-') || client::is_an_address(word);
}

int run_ttt(os::Arguments arguments) {
  if (arguments.empty() && os::has_own_window()) arguments.emplace_back("menu");
  if (arguments.empty() || begins_play(arguments.front())) arguments.insert(arguments.begin(), "play");
  const std::string examples =
      std::string(game_examples) + (has_tools ? tools_examples : how_to_get_the_tools) +
      "\n`ttt COMMAND --help` lists a command's flags. Exit status: 0 done, 1 failed, 2 wrong usage.";
  os::catch_interrupts();
  return cli::Command::run({.name = "ttt",
                            .description = "Tic-Tac-Toe and its larger relatives, over a network.",
                            .examples = examples.c_str()},
                           std::move(arguments), add_commands);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags could throw.
  if constexpr (has_tools) {
    if (argc > 1 && std::string_view(argv[1]) == os::supervisor_flag) os::supervise_sandbox({argv + 2, argv + argc});
  }
  return os::run_main(argc, argv, [&](os::Arguments arguments) {
    if constexpr (has_tools) {
      // Piskvork speaks the Gomocup protocol to a program with such a name, and gives it no arguments.
      const bool is_named_as_an_engine =
          argc > 0 && tools::in_lower_case(os::file_name(argv[0])).starts_with("pbrain-");
      if (is_named_as_an_engine && (arguments.empty() || arguments.front() != "engine"))
        arguments.insert(arguments.begin(), "engine");
    }
    return run_ttt(std::move(arguments));
  });
}
