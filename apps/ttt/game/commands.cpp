#include "apps/ttt/game/commands.hpp"

#include "client/session/address.hpp"
#include "common/os/desktop.hpp"
#include "common/os/interrupts.hpp"

namespace ttt::commands {
namespace {

constexpr const char* game_examples = R"(Examples:
  ttt host                              Start a server, and play the first person who joins
  ttt 192.168.1.20                      Join that server; short for `ttt play`
  ttt play HOST --room ours --size 15x15 --clock 3+2
  ttt local                             Two people, one keyboard
  ttt local --bot hard --size 15x15     Five in a row against the computer
  ttt games --server HOST               List its games; then `ttt watch 7` or `ttt replay 7`
)";

/// `play` may be left out before its flags, and before an address that could be no command.
bool begins_play(std::string_view word) {
  for (const char* own_flag : {"--help", "-h", "--version", "--manual", "--completion"}) {
    if (word == own_flag) return false;
  }
  return word.starts_with('-') || client::is_an_address(word);
}

}  // namespace

int run_ttt(std::vector<std::string> arguments, void (*add_commands)(cli::Command&), const char* more_examples) {
  if (arguments.empty() && os::has_own_window()) arguments.emplace_back("menu");
  if (arguments.empty() || begins_play(arguments.front())) arguments.insert(arguments.begin(), "play");
  const std::string examples =
      std::string(game_examples) + more_examples +
      "\n`ttt COMMAND --help` lists a command's flags. Exit status: 0 done, 1 failed, 2 wrong usage.";
  os::catch_interrupts();
  return cli::Command::run({.name = "ttt",
                            .description = "Tic-Tac-Toe and its larger relatives, over a network.",
                            .examples = examples.c_str()},
                           std::move(arguments), add_commands);
}

}  // namespace ttt::commands
