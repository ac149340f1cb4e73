// The `ttt` program as TTT_TOOLS=OFF builds it, with only the commands for playing.
#include "apps/ttt/game/commands.hpp"
#include "common/os/main.hpp"

namespace {

using namespace ttt;
using namespace ttt::commands;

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
  add_servers_and_doctor(ttt);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags could throw.
  return os::run_main(argc, argv, [](os::Arguments arguments) {
    return run_ttt(std::move(arguments), add_commands, how_to_get_the_tools);
  });
}
