// A program written against a release must keep working. Its recorded conversation is never edited, but is given
// the upgrade steps of CHANGELOG.md.
#include "common/protocol/requests.hpp"
#include "tests/support/posix/conversation.hpp"

namespace ttt::test {
namespace {

/// What CHANGELOG.md tells such a program to do, or to expect.
std::string upgraded(std::string text) {
  const std::vector<std::pair<std::string, std::string>> steps{
      // A tournament with a roster is shown to its entrants and the admin key.
      {R"(Fan> {"type":"results")", R"(Sir> {"type":"results")"},
      {R"(Fan< {"type":"results")", R"(Sir< {"type":"results")"},
      {R"(Fan> {"type":"standings","tournament":"7b")", R"(Sir> {"type":"standings","tournament":"7b")"},
      {R"(Fan< {"type":"standings")", R"(Sir< {"type":"standings")"},
      // Only the names that resemble the player's are offered.
      {R"("forbidden","not_joined":["Zoë Marchal","Tess Quill"])", R"("forbidden","not_joined":["Zoë Marchal"])"},
      // A game is rated only if both have moved.
      {R"(Omar> {"type":"resign","game":2})", R"(Ida> {"type":"move","game":2,"row":0,"col":0}
Ida> {"type":"ping"}
Ida< {"type":"pong"}
Omar> {"type":"move","game":2,"row":1,"col":1}
Omar> {"type":"resign","game":2})"}};
  for (const auto& [before, after] : steps) {
    if (const auto at = text.find(before); at != std::string::npos) text.replace(at, before.size(), after);
  }
  return text;
}

}  // namespace

TEST_CASE("the conversation of every release still holds, and every request is in one") {
  std::string all;
  for (const auto& file : std::filesystem::directory_iterator(TTT_SOURCE_DIR "/tests/fixtures")) {
    if (file.path().extension() != ".conversation") continue;
    const std::string text = read_all(file.path());
    replay_conversation(upgraded(text), Match::allowing_additions);
    all += text;
  }
  const auto check_recorded = [&](std::string_view type) {
    CAPTURE(type);
    CHECK(has(all, R"(> {"type":")" + std::string(type) + '"'));
  };
  [&]<class... Kinds>(const OneOf<Kinds...>*) {
    (check_recorded(Kinds::type), ...);
  }(static_cast<const Request*>(nullptr));
}

}  // namespace ttt::test
