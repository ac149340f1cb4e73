// A tournament's least time between moves.
#include "tests/support/invariants.hpp"
#include "tests/support/lesson.hpp"

namespace ttt::test {
namespace {

/// One game that has just begun, with less time for a move than the pace.
struct PacedLesson : Lesson {
  explicit PacedLesson(const std::string& data = ":memory:", Millis pace = 2s)
      : Lesson("round_robin", 2, {{"games", 1}, {"pace_ms", pace.count()}, {"clock", {{"initial_ms", 1000}}}}, data) {
    order("start_tournament");
    nought = pupils[0]->state["you"] == "O" ? 0 : 1;
    for (Client* pupil : pupils) pupil->inbox.clear();
  }

  Client& o() { return *pupils[nought]; }
  Client& x() { return *pupils[1 - nought]; }
  /// O moves after 300 ms.
  void move_early() {
    hub.pass(300ms);
    REQUIRE(o().ask({{"type", "move"}, {"game", 1}, {"row", 1}, {"col", 1}, {"id", "early"}}).is_null());
    check_invariants(hub.hub());
  }

  std::size_t nought = 0;
};

}  // namespace

TEST_CASE("a pace is checked, and shown in the standings") {
  Lesson lesson("swiss", 0, {{"pace_ms", 250}});
  CHECK(lesson.order("standings")["pace_ms"] == 250);
  for (const int pace : {-1, 10'001}) {
    CHECK_HAS(lesson.order("create_tournament", {{"format", "swiss"}, {"pace_ms", pace}})["message"],
              R"("pace_ms" must be from 0 to 10000)");
  }
}

TEST_CASE("an early move is told to nobody until the pace is up, and the wait is on no clock") {
  PacedLesson lesson;
  CHECK(lesson.o().move(9, 9)["code"] == "out_of_range");
  lesson.move_early();
  lesson.o().send({{"type", "ping"}});
  CHECK(lesson.x().move(0, 0)["code"] == "not_your_turn");
  lesson.hub.pass(1699ms);
  const Json times{{"O", 700}, {"X", 1000}};
  CHECK(lesson.teacher->ask({{"type", "replay"}, {"game", 1}})["ply"] == 0);
  CHECK(lesson.teacher->ask({{"type", "watch"}, {"game", 1}})["time_ms"] == times);
  CHECK(lesson.o().next("state").is_null());
  CHECK(lesson.x().next("state").is_null());

  lesson.hub.pass(1ms);
  const Json answer = lesson.o().next();
  CHECK(answer["id"] == "early");
  CHECK(answer["time_ms"] == times);
  CHECK(answer["pace_ms"] == 2000);
  CHECK(lesson.o().next()["type"] == "pong");
  CHECK(lesson.x().next()["your_turn"] == true);
  CHECK(lesson.teacher->state["ply"] == 1);

  // The pace gives no time to someone who has not moved.
  lesson.hub.pass(1s);
  CHECK(lesson.x().state["reason"] == "time");
}

TEST_CASE("a move that is slower than the pace is played at once") {
  PacedLesson lesson(":memory:", 200ms);
  lesson.hub.pass(200ms);
  CHECK(lesson.o().move(1, 1)["ply"] == 1);
}

TEST_CASE("the pace counts from when the last state left") {
  PacedLesson lesson(":memory:", 200ms);
  lesson.hub.pass(200ms);
  lesson.o().send({{"type", "move"}, {"game", 1}, {"row", 1}, {"col", 1}});
  lesson.x().send({{"type", "move"}, {"game", 1}, {"row", 0}, {"col", 0}});
  lesson.hub.commit(50ms);
  lesson.hub.pass(199ms);
  CHECK(lesson.o().state["ply"] == 1);
  lesson.hub.pass(1ms);
  CHECK(lesson.o().state["ply"] == 2);
}

TEST_CASE("a game can end, pause or lose a player while a move waits for the pace") {
  PacedLesson lesson;
  lesson.move_early();
  SECTION("the opponent resigns") {
    CHECK(lesson.x().ask({{"type", "resign"}, {"game", 1}, {"id", 7}})["id"] == 7);
    const Json answer = lesson.o().next();
    CHECK(answer["id"] == "early");
    CHECK(answer["result"] == "O");
    lesson.hub.pass(5s);
    CHECK(lesson.teacher->ask({{"type", "replay"}, {"game", 1}})["ply"] == 0);
  }
  SECTION("the teacher ends the tournament") {
    lesson.order("end_tournament");
    CHECK(lesson.o().next()["reason"] == "cancelled");
    CHECK(lesson.o().state["id"] == "early");
    CHECK(!lesson.o().next("tournament_over").is_null());
  }
  SECTION("the teacher pauses it") {
    lesson.order("pause_tournament");
    lesson.hub.pass(1700ms);
    CHECK(lesson.x().state["ply"] == 1);
  }
  SECTION("the mover drops and comes back") {
    lesson.o().drop();
    CHECK(lesson.come_back(lesson.nought).state["your_turn"] == false);
    CHECK(lesson.o().move(0, 0)["code"] == "stale");
    lesson.hub.pass(1700ms);
    CHECK(lesson.o().state["last"] == Json{1, 1});
    CHECK(!lesson.o().state.contains("id"));
  }
  check_invariants(lesson.hub.hub());
}

TEST_CASE("a winning move that waits for the pace is not lost to a shorter grace") {
  TestHub hub({.grace = 1s});
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  teacher.ask({{"type", "create_tournament"}, {"tournament", "t"}, {"format", "swiss"}, {"pace_ms", 5000}});
  Client& ada = hub.join("Ada");
  Client& bo = hub.join("Bo");
  for (Client* pupil : {&ada, &bo}) pupil->ask({{"type", "enter"}, {"tournament", "t"}});
  teacher.ask({{"type", "start_tournament"}, {"tournament", "t"}});
  for (const Cell cell : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    (cell.row == 0 ? ada : bo).move(cell.row, cell.col);
    hub.pass(5s);
  }
  ada.move(0, 2);
  ada.drop();
  hub.pass(5s);
  CHECK(bo.state["reason"] == "line");
}

TEST_CASE("after a restart, a move that was waiting is asked for again, at the same pace") {
  const TempFolder folder;
  PacedLesson lesson(folder / "data.db");
  lesson.move_early();
  lesson.restart();
  lesson.come_back(0);
  lesson.come_back(1);
  CHECK(lesson.o().state["your_turn"] == true);
  CHECK(lesson.order("standings")["pace_ms"] == 2000);
  lesson.move_early();
  lesson.hub.pass(1700ms);
  CHECK(lesson.x().state["ply"] == 1);
}

TEST_CASE("built-in players keep to the pace") {
  Lesson lesson("round_robin", 0, {{"games", 1}, {"pace_ms", 500}, {"clock", {{"move_ms", 100}}}});
  for (const char* level : {"easy", "medium"}) lesson.order("add_bot", {{"bot", level}});
  lesson.order("start_tournament");
  lesson.teacher->ask({{"type", "watch"}, {"game", 1}});
  for (int ply = 0; ply < 7; ++ply) {
    lesson.hub.run_jobs();
    lesson.hub.pass(499ms);
    check_invariants(lesson.hub.hub());
    REQUIRE(lesson.teacher->state["ply"] == ply);
    lesson.hub.pass(1ms);
  }
  CHECK(lesson.teacher->state["reason"] == "line");
  CHECK(lesson.teacher->ask({{"type", "replay"}, {"game", 1}})["move_times_ms"] == Json(std::vector(7, 0)));
}

}  // namespace ttt::test
