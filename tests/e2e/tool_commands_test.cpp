// A first game's build leaves the tools out, so scripts/play must know which commands need them.
#include <set>
#include <sstream>

#include "tests/e2e/mock_match.hpp"

namespace ttt::test {

TEST_CASE("scripts/play builds the tools for every command that is not the game's, and for no other") {
  const std::set<std::string> of_the_game{"play",  "host",   "local",   "menu",  "games",
                                          "watch", "replay", "servers", "doctor"};
  const std::string script = read_all(TTT_SOURCE_DIR "/scripts/play");
  std::istringstream manual(run({ttt_program, "--manual"}).output);
  std::set<std::string> commands;
  for (std::string line; std::getline(manual, line);) {
    std::erase(line, '\\');  // A man page has one before each hyphen.
    std::string heading;
    std::string program;
    std::string command;
    if (std::istringstream(line) >> heading >> program >> command && heading == ".SS") commands.insert(command);
  }
  CHECK(commands.size() > of_the_game.size());
  for (const std::string& command : commands) {
    CAPTURE(command);
    CHECK(has(script, ' ' + command + " |") != of_the_game.contains(command));
  }
}

}  // namespace ttt::test
