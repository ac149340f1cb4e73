// A class stays as the teacher made it.
#include "common/protocol/codec.hpp"
#include "common/sheets/export.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

/// As the cards have them.
Words shown_names(const Json& school_class) {
  Words names;
  for (const Json& member : school_class["members"]) names.push_back(member.value("listed_name", member["name"]));
  return names;
}

}  // namespace

TEST_CASE("only_new passes over each member once, however the list spells them") {
  School school({"Ida Voss", "Wei Li", "Zoë O'Neill"});
  const Json names{"Voss, Ida", "Li Wei", "Wei Li", "zoe oneill", "Bo Lind", "Ida Voss"};
  CHECK(school.order("new_members", {{"names", names}})["new"] == Json{0, 1, 4});
  const Words grown{"Ida Voss", "Wei Li", "Zoë O'Neill", "Voss, Ida", "Li Wei", "Bo Lind"};
  for (int upload = 0; upload < 2; ++upload)
    CHECK(shown_names(school.order("add_members", {{"names", names}, {"only_new", true}})) == grown);
  CHECK(shown_names(school.order("add_members", {{"names", {"Bo Lind"}}})).back() == "Bo Lind (2)");
}

TEST_CASE("a renamed member is not added again from the school's list, and may share a name with another class") {
  School school({"Alexandra Roy"});
  school.order("create_class", {{"class", "8a"}, {"names", {"Alex Roy"}}});
  CHECK(school.order("rename_player", {{"player", "Alexandra Roy"}, {"name", "Alex Roy"}})["type"] == "done");
  const Json again{{"names", {"Roy, Alexandra"}}, {"only_new", true}};
  CHECK(shown_names(school.order("add_members", again)) == Words{"Alex Roy"});
}

TEST_CASE("removing a member twice does not remove their namesake") {
  School school({"Max Li", "Max Li"});
  CHECK(shown_names(school.order("remove_member", {{"player", "Max Li"}})) == Words{"Max Li"});
  CHECK_HAS(school.order("remove_member", {{"player", "Max Li"}})["message"], "Max Li (2)");
  CHECK(school.order("class")["members"].size() == 1);
}

TEST_CASE("pupils who are connected under typed names leave the class its list's names") {
  School school({});
  auto [ada, bo] = school.hub.pair();
  CHECK(shown_names(school.order("add_members", {{"names", {"Ada", "Bo"}}})) == Words{"Ada", "Bo"});
  CHECK(ada.next("renamed")["name"] == "Ada (2)");
  win_top_row(ada, bo);
  CHECK(school.sign_in("Ada").next()["name"] == "Ada");
  check_invariants(school.hub.hub());
}

TEST_CASE("a namesake in another class gives no suffix to the cards, the standings or the CSV") {
  School school({"Omar"}, "");
  school.order("create_class", {{"class", "8a"}, {"names", {"Ida"}}});
  const Json grown = school.order("add_members", {{"names", {"Ida", "Omar"}}});
  CHECK(grown["members"][1]["name"] == "Ida (2)");
  CHECK(shown_names(grown) == Words{"Omar", "Ida", "Omar (2)"});
  if (GENERATE(true, false)) school.restart();

  Client& ida = school.sign_in("Ida (2)");
  Client& omar = school.sign_in("Omar");
  school.start("T", {&ida, &omar});
  CHECK(omar.state["players"] == Json{{"O", "Ida"}, {"X", "Omar"}});
  both_move(ida, omar);
  resign(omar);
  CHECK(school.order("standings", {{"tournament", "T"}})["standings"][0]["name"] == "Ida");
  CHECK(school.line_on_ladder("Ida (2)")["listed_name"] == "Ida");
  const auto report = *decode_message(school.order("class_report").dump())->as<message::ClassReport>();
  CHECK(sheets::report_rows(report)[2] == Words{"Ida", "1662", "1", "1"});
  CHECK(shown_names(school.order("remove_member", {{"player", "Ida (2)"}})) == Words{"Omar", "Omar (2)"});
  CHECK(shown_names(school.order("class", {{"class", "8a"}})) == Words{"Ida"});
}

}  // namespace ttt::test
