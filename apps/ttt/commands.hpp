// The commands of `ttt`. Each function adds its command, or a few, to the program.
#pragma once

#include "common/cli/command.hpp"

namespace ttt::commands {

// Every build has these, which are in game/.
void add_play(cli::Command& ttt);
void add_host(cli::Command& ttt);
void add_local(cli::Command& ttt);
void add_menu(cli::Command& ttt);
void add_games_watch_and_replay(cli::Command& ttt);
void add_servers_and_doctor(cli::Command& ttt);

// These are in tools/. A build with TTT_TOOLS=OFF leaves them out, so scripts/play lists their names too.
void add_new_check_and_bot(cli::Command& ttt);
void add_match(cli::Command& ttt);
void add_grade(cli::Command& ttt);
void add_engine_and_solve(cli::Command& ttt);
void add_tournament(cli::Command& ttt);
void add_class(cli::Command& ttt);
void add_assignment(cli::Command& ttt);
void add_hand_in(cli::Command& ttt);
void add_worker(cli::Command& ttt);

inline constexpr const char* player_help =
    "random, easy, medium, hard, level1 to level10; a source file or its folder; or tcp:COMMAND, text:COMMAND or "
    "gomocup:COMMAND";

}  // namespace ttt::commands
