// A tournament that the teacher pauses, ends early or deletes, or in which a removal is undone.
#include <ranges>

#include "tests/support/invariants.hpp"
#include "tests/support/lesson.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {

TEST_CASE("clocks stand still while a tournament is paused, and moves may still be made") {
  Lesson lesson("round_robin", 2, {{"clock", {{"initial_ms", 10'000}}}}, "");
  lesson.order("start_tournament");
  Client& watcher = lesson.hub.join("watcher", {{"guest", true}});
  watcher.ask({{"type", "watch"}, {"game", 1}});
  lesson.hub.pass(3s);
  lesson.order("pause_tournament");
  const Json left{{"O", 7000}, {"X", 10'000}};
  for (Client* screen : {lesson.pupils[0], lesson.pupils[1], &watcher})
    CHECK(screen->next("clocks") == Json{{"type", "clocks"}, {"game", 1}, {"paused", true}, {"time_ms", left}});

  lesson.hub.pass(1h);
  Json state = lesson.pupils[0]->move(0, 0);
  CHECK(state["paused"] == true);
  CHECK(state["time_ms"] == left);
  if (GENERATE(true, false)) {
    lesson.restart();
    for (const std::size_t pupil : {0U, 1U}) CHECK(lesson.come_back(pupil).next("state")["paused"] == true);
  }
  lesson.hub.pass(1h);
  lesson.order("resume_tournament");
  CHECK(lesson.pupils[1]->next("clocks")["paused"] == false);
  lesson.hub.pass(9999ms);
  CHECK(lesson.pupils[1]->state["result"].is_null());
  lesson.hub.pass(2ms);
  CHECK(lesson.pupils[1]->state["reason"] == "time");
}

TEST_CASE("a tournament that is ended before any result gives no place") {
  School school({"Ida", "Omar", "Tess"});
  Client& ida = school.sign_in("Ida");
  const std::string format = GENERATE("round_robin", "swiss", "knockout", "arena");
  school.start("T", {&ida, &school.sign_in("Omar"), &school.sign_in("Tess")}, {{"format", format}});
  const Json ended = school.order("end_tournament", {{"tournament", "T"}});
  for (const Json& line : ended["standings"]) CHECK(line.value("unplaced", false));
  CHECK(ida.next("tournament_over")["unplaced"] == true);
  const Json report = school.order("class_report");
  for (const Json& pupil : report["pupils"]) {
    for (const Json& place : pupil["places"]) CHECK(place.is_null());
  }
}

TEST_CASE("a knockout that is ended early names no winner, and places those who were knocked out") {
  Lesson lesson("knockout", 4, {{"games", 1}});
  lesson.order("start_tournament");
  lesson.play_games();
  Json lines = lesson.order("end_tournament")["standings"];
  for (const std::size_t row : {0U, 1U}) {
    CHECK(lines[row]["unplaced"] == true);
    CHECK(lines[row]["rank"] == 2);
    CHECK(!lines[row + 2].contains("unplaced"));
    CHECK(lines[row + 2]["rank"] == 3);
  }
}

TEST_CASE("a false start is deleted with its games and ratings, and its name is free again") {
  School school({"Ida", "Omar"}, "");
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  const Json named{{"tournament", "T"}};
  school.start("T", {&ida, &omar}, {{"format", "swiss"}, {"rounds", 2}});
  both_move(ida, omar);
  resign(omar);
  const bool is_over = GENERATE(true, false);
  if (is_over) school.order("end_tournament", named);
  REQUIRE(school.order("ladder")["ladder"].size() == 2);

  CHECK(ida.ask({{"type", "delete_tournament"}, {"tournament", "T"}})["code"] == "forbidden");
  CHECK(school.order("delete_tournament", named)["type"] == "done");
  if (!is_over) CHECK(ida.next("tournament_over").at("rank").is_null());
  CHECK(school.order("delete_tournament", named)["code"] == "not_found");
  CHECK(ida.ask({{"type", "play"}})["type"] == "waiting");
  check_invariants(school.hub.hub());
  if (GENERATE(true, false)) school.restart();
  CHECK(school.order("ladder")["ladder"].empty());
  CHECK(school.order("class_report")["tournaments"].empty());
  CHECK(school.teacher->ask({{"type", "list"}})["games"].empty());
  school.start("T", {&school.sign_in("Ida"), &school.sign_in("Omar")});
  CHECK(school.order("standings", named)["standings"][0]["points"] == 0);
}

TEST_CASE("a removal is undone, with the games that it forfeited") {
  Lesson lesson("round_robin", 4, {{"roster", {"p0", "p1", "p2", "p3"}}}, "");
  lesson.order("start_tournament");
  const Json p0{{"player", "p0"}};
  CHECK(lesson.order("readmit_player", p0)["code"] == "not_found");
  CHECK(lesson.order("remove_player", p0)["removed"] == Json{"p0"});
  CHECK(lesson.pupils[0]->ask({{"type", "readmit_player"}, {"tournament", "T"}, {"player", "p0"}})["code"] ==
        "forbidden");
  if (GENERATE(true, false)) {
    for (int breaks = 0; breaks < 3; ++breaks) {
      lesson.play_games();
      lesson.hub.pass(5s);
    }
    REQUIRE(lesson.order("standings")["round"] == 2);
  }
  if (GENERATE(true, false)) {
    lesson.restart();
    for (std::size_t pupil = 0; pupil < 4; ++pupil) lesson.come_back(pupil);
  }
  CHECK(!lesson.order("readmit_player", p0).contains("removed"));
  CHECK(lesson.pupils[0]->next("entered")["tournament"] == "T");
  check_invariants(lesson.hub.hub());
  lesson.play_to_the_end();
  CHECK(lesson.line_of("p0")["withdrawn"] == false);
  const Json results = lesson.order("results");
  CHECK(results["games"].size() == 12);
  CHECK(!has(results.dump(), R"("forfeit":true)"));
}

TEST_CASE("a pupil who is readmitted while away has their games back, and an opponent's own forfeits stand") {
  Lesson lesson("swiss", 4, {{"rounds", 2}});
  lesson.order("start_tournament");
  lesson.pupils[3]->ask({{"type", "leave"}, {"tournament", "T"}});
  lesson.order("pause_tournament");
  for (const char* name : {"p0", "p2"}) lesson.order("remove_player", {{"player", name}});
  lesson.pupils[0]->drop();
  for (const char* name : {"p0", "p2"}) lesson.order("readmit_player", {{"player", name}});
  CHECK(lesson.line_of("p0")["losses"] == 0);
  CHECK(lesson.line_of("p2")["points"] == 2);
  const Client& back = lesson.come_back(0);
  lesson.order("resume_tournament");
  lesson.hub.pass(5s);
  CHECK(back.state["players"]["X"] == "p1");
}

TEST_CASE("readmitting gives back no game that was forfeited before the one that the removal ended") {
  Lesson lesson("round_robin", 4, {{"games", 1}, {"break_ms", 0}});
  lesson.order("start_tournament");
  lesson.pupils[0]->ask({{"type", "leave"}});
  resign(*lesson.pupils[1]);
  REQUIRE(lesson.order("standings")["round"] == 2);
  lesson.order("remove_player", {{"player", "p0"}});
  REQUIRE(lesson.line_of("p0")["losses"] == 2);
  lesson.order("readmit_player", {{"player", "p0"}});
  CHECK(lesson.line_of("p0")["losses"] == 1);
}

TEST_CASE("a bye earns no place, and whoever has none takes none from the others") {
  Lesson lesson("swiss", 3, {{"rounds", 3}, {"games", 1}});
  lesson.order("start_tournament");
  lesson.play_games();
  lesson.hub.pass(5s);
  Json lines = lesson.order("end_tournament")["standings"];
  CHECK(lines[0]["name"] == "p0");
  CHECK(lines[1]["name"] == "p1");
  CHECK(lines[1]["rank"] == 2);
  CHECK(lines[2]["byes"] == 1);
  CHECK(lines[2]["unplaced"] == true);
}

TEST_CASE("in an arena everyone waits as much, and meets everyone else") {
  const std::size_t field = GENERATE(3U, 4U, 5U, 7U);
  Lesson lesson("arena", field, {{"break_ms", 0}, {"minutes", 10}});
  lesson.order("start_tournament");
  for (int second = 0; second < 600; ++second) {
    for (Client* pupil : lesson.pupils) {
      if (!pupil->state.is_null() && pupil->state["your_turn"] == true) pupil->ask(first_free_move(pupil->state));
    }
    lesson.hub.pass(1s);
  }
  std::map<std::string, int> games;
  std::set<std::set<std::string>> meetings;
  const Json results = lesson.order("results");
  for (const Json& game : results["games"]) {
    const std::set<std::string> pair{game["players"]["O"].get<std::string>(), game["players"]["X"].get<std::string>()};
    meetings.insert(pair);
    for (const std::string& name : pair) ++games[name];
  }
  CHECK(meetings.size() == field * (field - 1) / 2);
  const auto [fewest, most] = std::ranges::minmax(games | std::views::values);
  CHECK(most - fewest <= most / 10);
}

}  // namespace ttt::test
