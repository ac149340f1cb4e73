// Holds protocol.md to the server, by replaying every session on the page.
#include <map>
#include <regex>
#include <sstream>

#include "tests/support/posix/conversation.hpp"

namespace ttt::test {

TEST_CASE("the sessions in protocol.md are what the server says") {
  const std::string page = read_all(TTT_SOURCE_DIR "/protocol.md");
  const std::string opening = "```session\n";
  int sessions = 0;
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at), ++sessions) {
    at += opening.size();
    replay_conversation(page.substr(at, page.find("```", at) - at), Match::exactly);
  }
  CHECK(sessions >= 4);
}

}  // namespace ttt::test
