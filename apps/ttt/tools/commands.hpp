// The commands for those who write bots and for teachers. A build with TTT_TOOLS=OFF leaves them out, so scripts/play
// lists their names too.
#pragma once

#include "common/cli/command.hpp"

namespace ttt::commands {

inline constexpr const char* player_help =
    "random, easy, medium, hard; a source file or its folder; or tcp:COMMAND, text:COMMAND or gomocup:COMMAND";

void add_new_check_and_bot(cli::Command& ttt);
void add_match(cli::Command& ttt);
void add_grade(cli::Command& ttt);
void add_engine_and_solve(cli::Command& ttt);
void add_tournament(cli::Command& ttt);
void add_class(cli::Command& ttt);

}  // namespace ttt::commands
