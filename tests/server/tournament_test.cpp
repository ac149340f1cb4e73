#include <SQLiteCpp/Database.h>

#include <random>

#include "tests/support/lesson.hpp"

namespace ttt::test {

TEST_CASE("every control needs the admin key") {
  Lesson lesson("swiss", 2);
  Client& guesser = lesson.hub.join("guesser", {{"admin_key", "guess"}});
  for (const char* type :
       {"create_tournament", "start_tournament", "pause_tournament", "resume_tournament", "end_tournament",
        "add_bot",           "remove_player",    "correct_result",   "play_again",        "who",
        "rename_player",     "reseat",           "add_to_roster",    "create_class",      "class",
        "classes",           "delete_class",     "add_members",      "remove_member",     "new_code",
        "move_member",       "class_report"}) {
    const Json request{{"type", type}, {"tournament", "t"}, {"format", "arena"}, {"bot", "easy"}, {"player", "p0"},
                       {"name", "x"},  {"result", "O"},     {"class", "c"},      {"to", "d"},     {"names", {"x"}}};
    CHECK(guesser.ask(request)["code"] == "forbidden");
  }
  CHECK(lesson.order("who")["people"][1] == Json{{"name", "p0"}, {"game", nullptr}, {"tournament", "T"}});
}

TEST_CASE("a tournament needs two entrants and a new name, and a roster limits entry") {
  Lesson lesson("round_robin", 1, {{"roster", {"P0", "Zoë"}}});
  CHECK(lesson.order("start_tournament")["code"] == "bad_request");
  CHECK(lesson.order("create_tournament", {{"format", "swiss"}})["code"] == "name_taken");
  CHECK(lesson.enter()["code"] == "forbidden");
  CHECK(lesson.order("standings")["not_joined"] == Json{"Zoë"});
  CHECK(lesson.pupils[0]->ask({{"type", "enter"}, {"tournament", "t"}})["type"] == "entered");
  CHECK(lesson.pupils[0]->ask({{"type", "play"}})["code"] == "busy");
  CHECK(lesson.order("add_bot", {{"bot", "easy"}})["standings"].size() == 2);
  CHECK(lesson.order("start_tournament")["round"] == 1);
}

TEST_CASE("games arrive by themselves, with a break, a placing and an ending") {
  Lesson lesson("round_robin", 2);
  Client& fan = lesson.hub.join("fan");
  fan.ask({{"type", "watch"}, {"tournament", "t"}});
  lesson.order("start_tournament");
  Client& first = *lesson.pupils[0];
  CHECK(first.state["clock"] == Json{{"move_ms", 30'000}});
  CHECK(first.ask({{"type", "move"}, {"row", 0}, {"col", 0}})["code"] == "bad_request");
  CHECK(lesson.order("standings")["pairings"][0]["waiting_for"] == "p0");
  lesson.play_games();
  lesson.hub.pass(4999ms);
  CHECK(first.state["more"] == true);
  Json placing = first.next("placing");
  CHECK(Json{placing["rank"], placing["points"], placing["next"]} == Json{1, 1, "game"});
  lesson.hub.pass(1ms);
  CHECK(first.state["you"] == "X");
  CHECK(fan.state["game"] == 2);
  lesson.play_games();
  CHECK(first.next("tournament_over")["rank"] == 1);
  CHECK(fan.next("tournament_over")["tournament"] == "T");
  CHECK(first.ask({{"type", "play"}})["type"] == "waiting");
}

TEST_CASE("late entrants join a Swiss or an arena, and are told when they cannot join") {
  const std::string format = GENERATE("swiss", "arena", "round_robin", "knockout");
  Lesson lesson(format, 4, {{"minutes", 1}});
  lesson.order("start_tournament");
  const bool welcome = format == "swiss" || format == "arena";
  CHECK(lesson.enter().value("code", "") == (welcome ? "" : "forbidden"));
  CHECK(lesson.play_to_the_end()["standings"].size() == (welcome ? 5 : 4));
  if (welcome) CHECK(lesson.line_of("p4")["points"] > 0);
}

TEST_CASE("someone absent forfeits after a short wait, and plays on once back") {
  Lesson lesson("round_robin", 4);
  for (const std::size_t away : {0U, 1U, 2U}) lesson.pupils[away]->drop();
  lesson.order("start_tournament");
  lesson.hub.pass(limits::absent_wait);
  CHECK(lesson.line_of("p3")["wins"] == 2);
  CHECK(lesson.line_of("p0")["losses"] == 2);
  for (const char* both_absent : {"p1", "p2"})
    CHECK(Json{lesson.line_of(both_absent)["points"], lesson.line_of(both_absent)["losses"]} == Json{0, 2});
  CHECK(lesson.hub.connect().ask({{"type", "hello"}, {"name", "p0"}})["code"] == "name_taken");
  CHECK(lesson.come_back(0).next()["tournament"] == "T");
  lesson.play_to_the_end();
  CHECK(lesson.line_of("p0")["wins"] == 4);
  CHECK(lesson.come_back(1).next("tournament_over")["rank"] == 3);
  CHECK(lesson.come_back(1).next("tournament_over").is_null());
}

TEST_CASE("a pause lets games finish and starts none, and ending counts no running game") {
  Lesson lesson("arena", 2, {{"minutes", 1}});
  lesson.order("start_tournament");
  lesson.hub.pass(10s);
  lesson.order("pause_tournament");
  lesson.play_games();
  lesson.hub.pass(1h);
  CHECK(lesson.pupils[0]->state["game"] == 1);
  CHECK(lesson.order("resume_tournament")["ends_in_ms"] == 50'000);
  CHECK(lesson.pupils[0]->state["game"] == 2);
  CHECK(lesson.order("end_tournament")["status"] == "finished");
  CHECK(lesson.pupils[0]->state["reason"] == "cancelled");
  CHECK(lesson.order("results")["games"].size() == 1);
}

TEST_CASE("a teacher corrects a result, and has a forfeit played after all") {
  Lesson lesson("swiss", 4, {{"rounds", 2}});
  lesson.order("start_tournament");
  lesson.pupils[0]->ask({{"type", "leave"}});
  lesson.play_games();
  lesson.order("correct_result", {{"game", 2}, {"result", "tie"}});
  CHECK(lesson.line_of("p3")["ties"] == 1);
  CHECK(lesson.line_of("p0")["losses"] == 2);
  CHECK(lesson.order("play_again", {{"game", 99}})["code"] == "not_found");
  lesson.order("play_again", {{"pairing", 1}, {"number", 1}});
  CHECK(lesson.line_of("p0")["losses"] == 0);
  lesson.play_to_the_end();
  Json games = lesson.order("results")["games"];
  CHECK(games.size() == 8);
  CHECK(std::ranges::none_of(games, [](const Json& game) { return game["forfeit"].get<bool>(); }));
  CHECK(lesson.order("correct_result", {{"game", 2}, {"result", "X"}})["status"] == "finished");
  CHECK(lesson.line_of("p3")["ties"] == 0);
}

TEST_CASE("a teacher renames, reseats and removes a player") {
  Lesson lesson("swiss", 2, {{"rounds", 3}});
  lesson.order("start_tournament");
  CHECK(lesson.order("rename_player", {{"player", "p0"}, {"name", "P1"}})["code"] == "name_taken");
  CHECK(lesson.order("rename_player", {{"player", "p0"}, {"name", "Ada"}})["type"] == "done");
  Client& old = lesson.come_back(0);
  CHECK(old.state["players"]["O"] == "Ada");

  lesson.order("reseat", {{"player", "ada"}});
  Client& moved = lesson.hub.join("Ada");
  CHECK(moved.state["you"] == "O");
  CHECK(old.closed);
  CHECK(lesson.hub.connect().ask({{"type", "hello"}, {"name", "Ada"}, {"token", old.token}})["code"] == "name_taken");

  lesson.order("remove_player", {{"player", "Ada"}});
  CHECK(moved.next("tournament_over")["rank"].is_null());
  CHECK(moved.ask({{"type", "enter"}, {"tournament", "t"}})["code"] == "forbidden");
  CHECK(lesson.line_of("p1")["wins"] == 2);
}

TEST_CASE("a renamed pupil still counts as having joined, once the tournament is over") {
  Lesson lesson("swiss", 2, {{"roster", {"p0", "p1", "Zoë"}}});
  lesson.order("rename_player", {{"player", "p0"}, {"name", "Ada"}});
  CHECK(lesson.order("end_tournament")["not_joined"] == Json{"Zoë"});
}

TEST_CASE("after a restart a tournament waits for someone, and then each game for the grace") {
  Lesson lesson("round_robin", 4, Json::object(), "");
  lesson.order("start_tournament");
  const Json before = lesson.order("standings")["pairings"].size();
  lesson.restart();
  lesson.hub.pass(48h);
  CHECK(lesson.order("standings")["pairings"].size() == before);
  CHECK(lesson.come_back(0).state["game"] == 1);
  lesson.hub.pass(59s);
  CHECK(lesson.come_back(1).state["time_ms"]["O"] == 30'000);
  CHECK(lesson.line_of("p0")["wins"] == 0);
  lesson.hub.pass(1s);
  CHECK(lesson.line_of("p0")["wins"] == 2);
  CHECK(lesson.line_of("p1")["wins"] == 2);
}

TEST_CASE("every format ends with its books balanced, whoever comes late, leaves or drops", "[slow]") {
  for (unsigned seed = 0; seed < 4 * 16; ++seed) {
    const std::string format(word(static_cast<Format>(seed % 4)));
    const std::size_t size =
        std::array{2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 13U, 16U, 17U, 30U, 33U, 64U}.at(seed / 4);
    CAPTURE(seed, format, size);
    std::mt19937 random(seed);
    Lesson lesson(format, size, {{"games", size > 16 ? 1 : 1 + (seed / 4 % 2)}, {"minutes", 0.5}});
    Json standings = lesson.order("start_tournament");
    for (int step = 0; standings["status"] != "finished"; ++step) {
      REQUIRE(step < 400);
      Client& someone = *lesson.pupils[random() % size];
      if (random() % 6 == 0) lesson.enter();
      if (random() % 6 == 0) someone.ask({{"type", "leave"}, {"tournament", "t"}});
      if (random() % 9 == 0) someone.drop();
      for (Client* pupil : lesson.pupils) {
        if (!pupil->closed && !pupil->state.is_null() && pupil->state["your_turn"])
          pupil->ask({{"type", "resign"}, {"game", pupil->state["game"]}});
      }
      lesson.hub.pass(15s);
      standings = lesson.order("standings");
    }
    std::size_t outcomes = 0;
    for (const Json& line : standings["standings"])
      outcomes += line["wins"].get<std::size_t>() + line["ties"].get<std::size_t>() + line["losses"].get<std::size_t>();
    std::size_t games = 0;
    for (Json from = 1; !from.is_null();) {
      Json page = lesson.order("results", {{"from", from}});
      games += page["games"].size();
      from = page["next"];
    }
    CHECK(outcomes == 2 * games);
    if (format == "round_robin") CHECK(games == size * (size - 1) / 2 * standings["terms"]["games"].get<std::size_t>());
    CHECK(lesson.hub.hub().running_games() == 0);
  }
}

TEST_CASE("an unfinished tournament is listed however many newer ones there are") {
  Lesson lesson("swiss", 0);
  for (std::size_t number = 0; number <= limits::listed_finished_tournaments; ++number) {
    for (const char* type : {"create_tournament", "end_tournament"})
      lesson.teacher->ask({{"type", type}, {"tournament", std::to_string(number)}, {"format", "swiss"}});
  }
  Json listed = lesson.teacher->ask({{"type", "tournaments"}})["tournaments"];
  CHECK(listed.size() == limits::listed_finished_tournaments + 1);
  CHECK(listed.back()["tournament"] == "T");
}

TEST_CASE("a mass withdrawal is worked off in steps, between which others are served") {
  Lesson lesson("round_robin", 100, {{"break_ms", 0}});
  lesson.order("start_tournament");
  for (const Client* pupil : lesson.pupils) pupil->send({{"type", "leave"}, {"tournament", "t"}});
  lesson.hub.deliver();
  server::Hub& hub = lesson.hub.hub();
  int steps = 0;
  while (hub.expire_next(lesson.hub.now().steady, lesson.hub.now())) ++steps;
  CHECK(steps > 50);
  CHECK(lesson.order("standings")["status"] == "finished");
}

TEST_CASE("a knockout game played again after its extra games is read back, though its score exceeds its series") {
  const TempFolder folder;
  Lesson lesson("knockout", 4, {{"games", 1}, {"break_ms", 0}}, folder / "data.db");
  lesson.order("start_tournament");
  // The first entrant ties, and then wins as X and as O.
  for (const char* result : {"tie", "X", "O"}) {
    const Json game = lesson.pupils[0]->state["game"];
    REQUIRE(lesson.order("correct_result", {{"game", game}, {"result", result}})["type"] == "standings");
  }
  REQUIRE(lesson.order("play_again", {{"game", 1}})["type"] == "standings");
  const Json again = lesson.pupils[0]->state["game"];
  CHECK(lesson.teacher->ask({{"type", "replay"}, {"game", again}})["type"] == "record");
  REQUIRE(SQLite::Database(folder / "data.db")
              .execAndGet("SELECT nought_halves FROM games WHERE games = 1 AND id = " + again.dump())
              .getInt() == 4);
  lesson.restart();
  CHECK(lesson.come_back(0).state["game"] == again);
}

TEST_CASE("a resignation can give a program's fault as its reason, which the game and the results keep") {
  const std::string fault = GENERATE("crash", "illegal", "flood");
  const TempFolder folder;
  Lesson lesson("round_robin", 2, {{"break_ms", 0}}, folder / "data.db");
  lesson.order("start_tournament");
  Client& pupil = *lesson.pupils[0];
  for (const Json& wrong : {Json("time"), Json("resign"), Json("bored"), Json(1)}) {
    const Json refused = pupil.ask({{"type", "resign"}, {"game", 1}, {"reason", wrong}});
    CHECK(refused["code"] == "bad_request");
    CHECK_HAS(refused["message"], "crash, illegal, flood");
  }
  CHECK(pupil.ask({{"type", "resign"}, {"game", 1}, {"reason", fault}})["reason"] == fault);
  CHECK(pupil.ask({{"type", "resign"}, {"game", 2}})["reason"] == "resign");

  lesson.restart();
  CHECK(lesson.teacher->ask({{"type", "replay"}, {"game", 1}})["reason"] == fault);
  const Json games = lesson.order("results")["games"];
  CHECK(games[0]["fault"] == fault);
  CHECK(!games[1].contains("fault"));
  CHECK(lesson.line_of("p0")["losses"] == 2);
}

}  // namespace ttt::test
