// The commands that every build of `ttt` has. Each function adds its command, or a few, to the program.
#pragma once

#include "common/cli/command.hpp"

namespace ttt::commands {

void add_play(cli::Command& ttt);
void add_host(cli::Command& ttt);
void add_local(cli::Command& ttt);
void add_menu(cli::Command& ttt);
void add_games_watch_and_replay(cli::Command& ttt);
void add_servers_and_doctor(cli::Command& ttt);

/// Runs `ttt` with the commands that `add_commands` adds. `more_examples` go after the game's own, in the help.
int run_ttt(std::vector<std::string> arguments, void (*add_commands)(cli::Command&), const char* more_examples);

}  // namespace ttt::commands
