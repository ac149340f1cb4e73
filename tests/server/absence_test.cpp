// Rounds and games that are not played: who is left out of a Swiss, and what a tournament's end leaves standing.
#include "tests/support/lesson.hpp"

namespace ttt::test {
namespace {

bool is_paired(Lesson& lesson, const std::string& name) {
  return has(lesson.order("standings")["pairings"].dump(), name);
}

void play_until_round(Lesson& lesson, int round) {
  for (int step = 0; step < 100 && lesson.order("standings")["round"] < round; ++step) {
    lesson.play_games();
    lesson.hub.pass(5s);
  }
  REQUIRE(lesson.order("standings")["round"] == round);
}

}  // namespace

TEST_CASE("someone who missed a whole round of a Swiss is not paired until they are back") {
  // The last of five has the first bye.
  const std::size_t absent = GENERATE(0U, 4U);
  const std::string name = "p" + std::to_string(absent);
  Lesson lesson("swiss", 5, {{"rounds", 5}}, "");
  lesson.pupils[absent]->drop();
  lesson.order("start_tournament");
  CHECK(is_paired(lesson, name));
  play_until_round(lesson, 2);
  CHECK(!is_paired(lesson, name));
  lesson.restart();
  for (std::size_t pupil = 0; pupil < 5; ++pupil) {
    if (pupil != absent) lesson.come_back(pupil);
  }
  play_until_round(lesson, 3);
  CHECK(!is_paired(lesson, name));
  lesson.come_back(absent);
  play_until_round(lesson, 4);
  CHECK(is_paired(lesson, name));
}

TEST_CASE("someone who drops in the break is still paired") {
  Lesson lesson("swiss", 4, {{"rounds", 3}, {"games", 1}});
  lesson.order("start_tournament");
  lesson.play_games();
  lesson.pupils[1]->drop();
  play_until_round(lesson, 2);
  CHECK(is_paired(lesson, "p1"));
}

TEST_CASE("a Swiss with nobody to pair waits for the grace, and then ends") {
  Lesson lesson("swiss", 2, {{"rounds", 3}});
  lesson.pupils[0]->drop();
  lesson.order("start_tournament");
  lesson.hub.pass(60s);
  CHECK(lesson.order("standings")["status"] == "running");
  const bool comes_back = GENERATE(true, false);
  if (comes_back) lesson.come_back(0);
  lesson.hub.pass(25s);
  Json standings = lesson.order("standings");
  CHECK(standings["status"] == (comes_back ? "running" : "finished"));
  CHECK(standings["round"] == (comes_back ? 2 : 1));
}

TEST_CASE("a round that is called off pays no bye, but one that was played out does") {
  const bool played_out = GENERATE(true, false);
  Lesson lesson("swiss", 3, {{"rounds", 3}, {"games", 1}}, "");
  lesson.order("start_tournament");
  lesson.order("pause_tournament");
  if (played_out) lesson.play_games();
  const Json ended = lesson.order("end_tournament")["standings"];
  CHECK(lesson.line_of("p2")["points"] == (played_out ? 1 : 0));
  lesson.restart();
  CHECK(lesson.order("standings")["standings"] == ended);
}

TEST_CASE("a pause at the bell gives nobody points for the games that were left") {
  const int move_ms = GENERATE(30'000, 600'000);  // Shorter than the grace, and longer.
  const bool restarts = GENERATE(false, true);
  Lesson lesson("swiss", 2, {{"rounds", 3}, {"clock", {{"move_ms", move_ms}}}}, "");
  lesson.order("start_tournament");
  lesson.pupils[0]->move(0, 0);
  lesson.pupils[1]->move(1, 1);
  lesson.order("pause_tournament");
  for (Client* pupil : lesson.pupils) pupil->drop();
  if (restarts) {
    lesson.restart();
    lesson.teacher->ask({{"type", "create_tournament"}, {"tournament", "next"}, {"format", "swiss"}});
    CHECK(lesson.come_back(0).ask({{"type", "enter"}, {"tournament", "next"}})["type"] == "entered");
  }
  lesson.hub.pass(1h);
  CHECK(lesson.order("results")["games"].empty());
  if (restarts) return;
  lesson.come_back(1);
  Client& back = lesson.come_back(0);
  lesson.order("resume_tournament");
  CHECK(back.state["ply"] == 0);
  CHECK(back.state["series"]["number"] == 1);
}

TEST_CASE("a correction that levels a knockout is played off, or refused once it is over") {
  Lesson lesson("knockout", 2, {{"games", 1}});
  lesson.order("start_tournament");
  if (GENERATE(true, false)) {
    lesson.order("correct_result", {{"game", 1}, {"result", "tie"}});
    lesson.hub.pass(5s);
    CHECK(lesson.pupils[0]->state["series"]["of"] == 3);
    return;
  }
  lesson.play_to_the_end();
  for (const char* level : {"tie", "aborted"})
    CHECK(lesson.order("correct_result", {{"game", 1}, {"result", level}})["code"] == "bad_request");
  CHECK(lesson.order("correct_result", {{"game", 1}, {"result", "X"}})["pairings"][0]["winner"] == "p1");
}

}  // namespace ttt::test
