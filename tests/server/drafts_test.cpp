// A member's code in the lab is never lost, and is theirs alone.
#include "common/protocol/limits.hpp"
#include "tests/support/course.hpp"

namespace ttt::test {
namespace {

Json save_request(const std::string& text, Json more = Json::object()) {
  more.update({{"type", "save_code"}, {"language", "python"}, {"text", text}});
  return more;
}

}  // namespace

TEST_CASE("saved code is there on another computer and after a restart, with its earlier versions") {
  Course course({"Ida"}, "");
  Client& ida = course.sign_in("Ida");
  CHECK(ida.ask({{"type", "load_code"}})["cause"] == "no_such_version");
  CHECK(ida.ask(save_request("one"))["version"] == 1);
  CHECK(ida.ask(save_request("twö"))["version"] == 2);
  CHECK(ida.ask(save_request("twö", {{"based_on", 1}}))["version"] == 2);  // Its answer was lost.
  CHECK(ida.ask(save_request("for A", {{"assignment", "a"}}))["version"] == 1);
  course.restart();

  Client& later = course.sign_in("Ida");
  CHECK(later.ask({{"type", "load_code"}})["text"] == "twö");
  CHECK(later.ask({{"type", "load_code"}, {"version", 1}})["text"] == "one");
  CHECK(later.ask({{"type", "code_versions"}})["versions"].size() == 2);
  CHECK(course.as("Ida", "load_code")["text"] == "for A");
}

TEST_CASE("a second tab hears of a save, and cannot overwrite it unawares") {
  Course course({"Ida"});
  Client& first = course.sign_in("Ida", as_guest);
  Client& second = course.sign_in("Ida", as_guest);
  first.ask(save_request("one"));
  second.ask({{"type", "load_code"}});
  first.ask(save_request("the first's", {{"based_on", 1}}));
  CHECK(second.next("saved")["version"] == 2);
  CHECK(second.ask(save_request("the second's", {{"based_on", 1}}))["cause"] == "code_changed");
  CHECK(second.ask({{"type", "load_code"}})["text"] == "the first's");
}

TEST_CASE("code is shown to its author and the teacher alone") {
  Course course({"Ida", "Omar"});
  course.sign_in("Ida").ask(save_request("secret"));
  const Json idas{{"type", "load_code"}, {"player", "Ida"}};
  CHECK(course.teacher->ask(idas)["text"] == "secret");
  CHECK(course.sign_in("Omar").ask(idas)["code"] == "forbidden");
  CHECK(course.hub.join("Stranger").ask(idas)["code"] == "forbidden");
  CHECK(course.hub.join("Other").ask(save_request("mine"))["cause"] == "needs_code");
}

TEST_CASE("saves are limited in size and rate, and old versions are thinned out but keep the first") {
  Course course({"Ida"});
  Client& ida = course.sign_in("Ida");
  CHECK(ida.ask(save_request(std::string(limits::code_bytes + 1, 'x')))["cause"] == "too_large");
  for (int count = 1; count <= 200; ++count) REQUIRE(ida.ask(save_request(std::to_string(count)))["version"] == count);
  CHECK(ida.ask(save_request("one more"))["cause"] == "too_soon");
  course.hub.pass(limits::code_saves.interval);
  CHECK(ida.ask(save_request("one more"))["version"] == 201);

  Json versions = ida.ask({{"type", "code_versions"}})["versions"];
  CHECK(versions.size() == limits::code_versions);
  CHECK(versions[9]["version"] == 192);
  CHECK(versions.back()["version"] == 1);
}

TEST_CASE("code that was replaced as a whole outlasts an hour of typing") {
  Course course({"Ida"});
  Client& ida = course.sign_in("Ida");
  std::string typed = "def choose_move(board, me, k):\n";
  const auto type_for = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      course.hub.pass(std::chrono::seconds(1));
      typed += second % 8 == 7 ? "\n" : std::to_string(second % 10);
      REQUIRE(ida.ask(save_request(typed))["type"] == "saved");
    }
  };
  type_for(150);
  const std::string not_chosen = typed + "\n    return the_best_idea_of_the_lesson(board)\n";
  const Json version = ida.ask(save_request(not_chosen))["version"];
  type_for(3'600);
  CHECK(ida.ask({{"type", "load_code"}, {"version", version}})["text"] == not_chosen);
}

}  // namespace ttt::test
