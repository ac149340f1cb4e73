// What the teacher's desk asks of the server: a list with winners, running a tournament again, and who is who in one.
#include "tests/support/lesson.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

const Json detailed_list{{"type", "tournaments"}, {"details", true}};

Json newest_for(Client& client) { return client.ask(detailed_list)["tournaments"][0]; }

Json run_again(Client& teacher, const std::string& like, const std::string& format, Json more = Json::object()) {
  more.update({{"type", "create_tournament"}, {"tournament", "Again"}, {"format", format}, {"like", like}});
  return teacher.ask(more);
}

}  // namespace

TEST_CASE("a list has dates and winners only when asked, and the winner follows a correction") {
  Lesson lesson("round_robin", 2, {{"games", 1}});
  const auto created_at = lesson.hub.now().wall;
  CHECK(newest_for(*lesson.teacher)["created_at"] == created_at);
  CHECK(!newest_for(*lesson.teacher).contains("winners"));
  lesson.order("start_tournament");
  lesson.play_to_the_end();

  Client& stranger = lesson.hub.join("stranger");
  CHECK(stranger.ask({{"type", "tournaments"}})["tournaments"][0] ==
        Json{{"tournament", "T"}, {"format", "round_robin"}, {"status", "finished"}, {"round", 1}, {"rounds", 1}});
  CHECK(newest_for(stranger)["created_at"] == created_at);
  CHECK(newest_for(stranger)["winners"] == Json{"p0"});
  lesson.order("correct_result", {{"game", 1}, {"result", "tie"}});
  CHECK(newest_for(stranger)["winners"] == Json::array({"p0", "p1"}));
  lesson.order("correct_result", {{"game", 1}, {"result", "aborted"}});
  CHECK(newest_for(stranger)["winner_count"] == 0);
}

TEST_CASE("a list names three of many winners, and counts them all") {
  Lesson lesson("round_robin", 4);
  lesson.order("start_tournament");
  lesson.play_to_the_end();
  CHECK(newest_for(*lesson.teacher)["winners"].size() == 3);
  CHECK(newest_for(*lesson.teacher)["winner_count"] == 4);
}

TEST_CASE("a list does not name the winner of a roster's tournament to a stranger") {
  Lesson lesson("round_robin", 2, {{"games", 1}, {"roster", {"p0", "p1"}}});
  lesson.order("start_tournament");
  lesson.play_to_the_end();
  CHECK(newest_for(*lesson.teacher)["winners"] == Json{"p0"});
  const Json listed = newest_for(lesson.hub.join("stranger"));
  CHECK(listed["tournament"] == "T");
  CHECK(!has(listed.dump(), "p0"));
}

TEST_CASE("a class's winner is listed for the class, and its tournament cannot be run again without the class") {
  School school({"Ada", "Bo"});
  Client& ada = school.sign_in("Ada");
  Client& bo = school.sign_in("Bo");
  school.start("Cup", {&ada, &bo});
  resign(bo);
  school.hub.pass(10s);
  CHECK(newest_for(bo)["winners"] == Json{"Ada"});
  CHECK(school.hub.join("stranger").ask(detailed_list)["tournaments"].empty());

  const Json again = run_again(*school.teacher, "Cup", "swiss");
  CHECK(again["class"] == "7b");
  CHECK(again["not_joined"] == Json::array({"Ada", "Bo"}));
  school.teacher->ask({{"type", "delete_tournament"}, {"tournament", "Again"}});
  REQUIRE(school.order("delete_class")["type"] == "done");
  CHECK(newest_for(*school.teacher)["class_deleted"] == true);
  CHECK(run_again(*school.teacher, "Cup", "swiss")["cause"] == "no_such_class");
}

TEST_CASE("a tournament that is run again has the same settings and roster, whether or not the first is over") {
  Lesson lesson("arena", 2,
                {{"rows", 6},
                 {"cols", 7},
                 {"k", 4},
                 {"games", 1},
                 {"clock", {{"initial_ms", 60'000}, {"increment_ms", 1'000}}},
                 {"minutes", 2.5},
                 {"break_ms", 700},
                 {"pace_ms", 250},
                 {"roster", {"p0", "p1", "Zoë"}}});
  const Json first = lesson.order("standings");
  if (GENERATE(false, true)) lesson.order("end_tournament");
  const Json again = run_again(*lesson.teacher, "t", "arena");
  CHECK(again["status"] == "open");
  for (const char* field : {"terms", "pace_ms", "ends_in_ms"}) CHECK(again[field] == first[field]);
  CHECK(again["not_joined"] == Json{"p0", "p1", "Zoë"});
  CHECK(lesson.hub.storage().tournament(2).value().pause == 700ms);

  CHECK(run_again(*lesson.teacher, "t", "arena")["cause"] == "tournament_exists");
  CHECK(run_again(*lesson.teacher, "other", "arena")["cause"] == "no_such_tournament");
  CHECK(run_again(*lesson.teacher, "t", "arena", {{"rows", 4}})["field"] == "like");
  CHECK(run_again(*lesson.pupils[0], "t", "arena")["code"] == "forbidden");
}

TEST_CASE("a Swiss that is run again keeps a chosen number of rounds, and works out the usual number afresh") {
  const bool is_chosen = GENERATE(false, true);
  Lesson lesson("swiss", 4, is_chosen ? Json{{"rounds", 3}} : Json::object());
  lesson.order("start_tournament");
  lesson.order("end_tournament");
  const Json again = run_again(*lesson.teacher, "T", "swiss");
  CHECK(again["open_to_all"] == true);
  CHECK(again.value("rounds", 0) == (is_chosen ? 3 : 0));
}

TEST_CASE("the standings name the tie-breaks that set level players apart, and no others") {
  Lesson lesson("swiss", 4, {{"games", 1}});
  lesson.order("start_tournament");
  lesson.play_games();
  for (const Json& line : lesson.order("standings").value("standings", Json())) CHECK(!line.contains("ranked_by"));

  Lesson larger("swiss", 8, {{"games", 1}});
  larger.order("start_tournament");
  const Json rows = larger.play_to_the_end()["standings"];
  int decided = 0;
  for (const Json& line : rows) {
    const auto differs_in = [&](const char* value, const std::vector<const char*>& level_on) {
      return std::ranges::any_of(rows, [&](const Json& other) {
        const auto is_level = [&](const char* field) { return other[field] == line[field]; };
        return std::ranges::all_of(level_on, is_level) && !is_level(value);
      });
    };
    Json expected = Json::array();
    if (differs_in("buchholz", {"points"})) expected.push_back("buchholz");
    if (differs_in("sonneborn_berger", {"points", "buchholz"})) expected.push_back("sonneborn_berger");
    CHECK(line.value("ranked_by", Json::array()) == expected);
    decided += expected.empty() ? 0 : 1;
  }
  CHECK(decided > 0);
}

TEST_CASE("an arena's standings say when wins or losses decided, and a knockout's give the rounds won") {
  Lesson arena("arena", 4, {{"games", 1}});
  arena.order("start_tournament");
  arena.order("correct_result", {{"game", 1}, {"result", "O"}});
  CHECK(arena.order("standings")["standings"][3]["ranked_by"] == Json{"losses"});

  Lesson knockout("knockout", 4, {{"games", 1}});
  knockout.order("start_tournament");
  CHECK(knockout.play_to_the_end()["standings"][0]["rounds_won"] == 2);
}

TEST_CASE("the players of a running game are told the result that the teacher gives it, and have their break") {
  Lesson lesson("round_robin", 2);
  lesson.order("start_tournament");
  lesson.order("correct_result", {{"game", 1}, {"result", "X"}});
  for (const Client* pupil : lesson.pupils) {
    CHECK(pupil->state["result"] == "X");
    CHECK(pupil->state["reason"] == "cancelled");
  }
  CHECK(lesson.order("results")["games"][0]["corrected"] == true);
  lesson.hub.pass(5s);
  CHECK(lesson.pupils[0]->state["game"] == 2);
}

TEST_CASE("the standings say who has a card, even after withdrawing, and which entrant is a member's bot") {
  School school({"Ada"});
  school.teacher->ask({{"type", "create_tournament"}, {"tournament", "Open"}, {"format", "arena"}});
  Client& ada = school.sign_in("Ada");
  for (Client* entrant : {&ada, &school.hub.join("Cy"), &school.sign_in("Ada", {{"as_bot", true}})})
    entrant->ask({{"type", "enter"}, {"tournament", "Open"}});
  school.teacher->ask({{"type", "start_tournament"}, {"tournament", "Open"}});
  ada.ask({{"type", "leave"}, {"tournament", "Open"}});
  Json found;
  for (const Json& line :
       school.teacher->ask({{"type", "standings"}, {"tournament", "Open"}}).value("standings", Json()))
    found[line["name"].get<std::string>()] = {line.value("has_card", false), line.value("members_bot", false)};
  CHECK(found == Json{{"Ada", {true, false}}, {"Cy", {false, false}}, {"Ada (bot)", {true, true}}});
}

}  // namespace ttt::test
