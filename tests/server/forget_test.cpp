// `forget` erases only who was asked for, and finds all that may still name them.
#include "server/store/name_matcher.hpp"
#include "tests/support/school.hpp"
#include "tests/support/stored_file.hpp"

namespace ttt::test {

TEST_CASE("a mention of a name is found however it is written, and other people's names are not") {
  const server::NameMatcher ida("Ida Voss");
  for (const char* text :
       {"Ida Voss (2)", "ida voss (2) (bot)", "Voss, Ida", "Voss, Ida M.", "IdaVoss2", "idavoss", "Ída_Voß",
        "Ida Voss’s room", "Ida's room", "Idas Raum", "Ida V.", "I. Voss", "Ida", "The Ida Voss Cup"}) {
    INFO(text);
    CHECK(ida.is_found_in(text));
  }
  for (const char* text : {"Ida Berg", "Max Voss", "Frida Vossberg", "Ida B.", "I V", "7b", "Florida", ""}) {
    INFO(text);
    CHECK(!ida.is_found_in(text));
  }
  CHECK(server::NameMatcher("Zoë O'Neill").is_found_in("ONeill, Zoe"));
  CHECK(server::NameMatcher("王小明").is_found_in("王小明的房间"));
  CHECK(!server::NameMatcher("Bo").is_found_in("Bob's robot"));
  CHECK(server::NameMatcher("Pupil 7").is_found_in("pupil7's room"));
  CHECK(!server::NameMatcher("Pupil 7").is_found_in("Pupil 71"));
}

TEST_CASE("forget lists someone who once had the name, and does not erase them") {
  const StoredFile file;
  std::string token;
  {
    School school({"Omar"}, file.path);
    token = school.hub.join("Ida Voss").token;
    school.order("rename_player", {{"player", "Ida Voss"}, {"name", "Max Berg"}});
    school.hub.join("Ida Voss");
  }
  const server::Forgotten forgotten = server::forget({file.path}, *parse_name("Ida Voss"));
  CHECK(forgotten.players == 1);
  CHECK(forgotten.left == std::vector<server::Named>{{server::Named::Kind::person, "Max Berg"}});
  CHECK(!has(read_all(file.path), "ida voss"));
  CHECK(TestHub({}, file.path).join("Max Berg", {{"token", token}}).token == token);
}

TEST_CASE("forget finds a name in what is set aside, and a private room stays private under its new name") {
  using enum server::Named::Kind;
  const StoredFile file;
  {
    TestHub hub({}, file.path);
    auto [ada, bo] = hub.pair({{"room", "Ida Voss"}, {"private", true}, {"games", 2}});
    win_top_row(ada, bo);
  }
  file.apply_journal_and_run("UPDATE games SET rows = 0 WHERE id = 2");
  const std::vector<server::Named> left = server::forget({file.path}, *parse_name("Ida Voss")).left;
  REQUIRE(left == std::vector<server::Named>{{room, "Ida Voss"}, {set_aside, "1"}});
  for (const server::Named& named : left) {
    CHECK(server::forget_only({file.path}, named));
    CHECK(!server::forget_only({file.path}, named));
  }
  for (const char* trace : {"Voss", "voss"}) CHECK(!has(read_all(file.path), trace));
  CHECK(file.faults() == "[]");
  TestHub hub({}, file.path);
  CHECK(hub.join("Stranger").ask({{"type", "replay"}, {"game", 1}})["code"] == "not_found");
  CHECK(hub.storage().game(1).value().header.setup.room.value().key.size() == std::string("former room ").size() + 16);
}

}  // namespace ttt::test
