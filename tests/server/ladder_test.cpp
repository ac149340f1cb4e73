// Glicko-2, which games count for a class's ladder, and the term's report.
#include <cmath>

#include "common/protocol/codec.hpp"
#include "common/sheets/export.hpp"
#include "server/ladders/ladder.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

// The first game between two new players, by Glickman's formulas.
constexpr int after_a_win = 1662;
constexpr int after_a_loss = 1338;

double rating_on(const server::Ladder& ladder, std::int64_t player) { return ladder.find(player)->rating.rating; }

}  // namespace

TEST_CASE("Glicko-2 meets Glickman's example") {
  const std::array<server::GlickoGame, 3> games{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const server::Rating after = server::after_period({1500, 200, 0.06}, games);
  CHECK(std::abs(after.rating - 1464.06) < 0.015);
  CHECK(std::abs(after.deviation - 151.52) < 0.005);
  CHECK(std::abs(after.volatility - 0.05999) < 0.00001);
}

TEST_CASE("a great upset raises the volatility") {
  const std::vector<server::GlickoGame> wins(10, {{2200, 30}, 1});
  CHECK(server::after_period({1500, 50, 0.06}, wins).volatility > 0.061);
}

TEST_CASE("farming one opponent does not pay") {
  server::Ladder ladder;
  for (std::int64_t opponent = 11; opponent <= 13; ++opponent)
    ladder.add({.players = {1, opponent}, .result = Result::nought_wins});
  for (int game = 0; game < 100; ++game) ladder.add({.players = {2, 20}, .result = Result::nought_wins});
  CHECK(ladder.find(2)->games == 100);
  CHECK(rating_on(ladder, 2) < rating_on(ladder, 1));
  CHECK(rating_on(ladder, 2) - ladder.find(2)->steps[9].rating < 10);

  // Nor does it help to throw the first games, or for only the farmer to meet others in between.
  for (int game = 0; game < 100; ++game)
    ladder.add({.players = {3, 30}, .result = game < 6 ? Result::cross_wins : Result::nought_wins});
  CHECK(rating_on(ladder, 3) < 1500);
  for (std::int64_t opponent = 40; opponent < 50; ++opponent)
    ladder.add({.players = {2, opponent}, .result = Result::tie});
  const double before = rating_on(ladder, 2);
  ladder.add({.players = {2, 20}, .result = Result::nought_wins});
  CHECK(rating_on(ladder, 2) - before < 1);
}

TEST_CASE("each class, board and kind of player has its own ladder") {
  School school({"Ida", "Omar", "Tess"}, "");
  school.order("create_class", {{"class", "8a"}, {"names", {"Ugo"}}});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  beat(ida, omar);
  CHECK(school.line_on_ladder("Ida") ==
        Json{{"rank", 1}, {"name", "Ida"}, {"rating", after_a_win}, {"deviation", 290}, {"games", 1}});
  beat(school.sign_in("Omar", {{"as_bot", true}}), school.sign_in("Tess", {{"as_bot", true}}));
  beat(school.hub.join("", {{"code", school.code_of("Ugo", "8a")}}), ida);
  beat(school.hub.join("stranger"), ida);
  beat(omar, ida, {{"rows", 4}});

  const Json before = school.order("ladder");
  CHECK(before["ladder"].size() == 2);
  CHECK(before["ladders"].size() == 3);
  CHECK(school.line_on_ladder("Omar")["rating"] == after_a_loss);
  CHECK(school.line_on_ladder("Omar", {{"rows", 4}})["rating"] == after_a_win);
  CHECK(school.line_on_ladder("Omar (bot)", {{"bots", true}})["rating"] == after_a_win);
  school.restart();
  CHECK(school.order("ladder") == before);
  CHECK(school.order("ladder", {{"class", "9c"}})["code"] == "not_found");
}

TEST_CASE("leaving a game is losing it, exactly as if it had been played out") {
  const std::string way = GENERATE("resign", "leave", "drop", "withdraw", "withdraw between moves and drop");
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  if (way.starts_with("withdraw")) {
    school.start("T", {&ida, &omar});
  } else {
    for (Client* pupil : {&ida, &omar}) pupil->ask({{"type", "play"}});
  }
  both_move(ida, omar);
  if (way == "resign") resign(omar);
  if (way == "leave") omar.ask({{"type", "leave"}});
  if (way.starts_with("withdraw")) omar.ask({{"type", "leave"}, {"tournament", "T"}});
  if (way.ends_with("drop")) omar.drop();
  school.hub.pass(2min);
  CHECK(school.line_on_ladder("Ida")["rating"] == after_a_win);
  CHECK(school.line_on_ladder("Omar")["rating"] == after_a_loss);
}

TEST_CASE("a game is not rated if both have gone, or if the teacher took a player out of it") {
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  school.start("T", {&ida, &omar}, GENERATE(Json::object(), Json{{"clock", {{"move_ms", 5000}}}}));
  both_move(ida, omar);
  if (GENERATE(true, false)) {
    omar.drop();
    school.hub.pass(1s);
    ida.drop();
  } else {
    school.order("remove_player", {{"tournament", "T"}, {"player", "Omar"}});
  }
  school.hub.pass(5min);
  REQUIRE(school.teacher->ask({{"type", "replay"}, {"game", 1}})["result"].is_string());
  CHECK(school.order("ladder")["ladder"].empty());
}

TEST_CASE("a game is rated only if both made a move of their own") {
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  SECTION("a clock of a millisecond") {
    ida.ask({{"type", "challenge"}, {"player", "Omar"}, {"clock", {{"move_ms", 1}}}});
    omar.ask({{"type", "accept"}, {"player", "Ida"}});
    if (GENERATE(true, false)) ida.move(0, 0);
    school.hub.pass(1s);
    CHECK(omar.state["reason"] == "time");
  }
  SECTION("the moves of an opening") {
    for (Client* pupil : {&ida, &omar}) pupil->ask({{"type", "play"}, {"openings", 2}});
    school.hub.run_jobs();
    REQUIRE(omar.state["ply"] == 2);
    resign(omar);
  }
  SECTION("an entrant who never came") {
    school.start("T", {&omar, &ida}, {{"clock", {{"move_ms", 1000}}}});
    omar.drop();
    school.hub.pass(2s);
    CHECK(ida.state["reason"] == "time");
    CHECK(school.order("results", {{"tournament", "T"}})["games"][0]["forfeit"] == true);
  }
  CHECK(school.order("ladder")["ladder"].empty());
}

TEST_CASE("whoever is asked for a take-back in a rated game is told that it would be unrated") {
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  const bool is_rated = GENERATE(true, false);
  Client& opponent = is_rated ? school.sign_in("Omar") : school.hub.join("stranger");
  for (Client* player : {&ida, &opponent}) player->ask({{"type", "play"}});
  both_move(ida, opponent);
  const Json take_back{{"type", "offer"}, {"what", "takeback"}};
  opponent.ask(take_back);
  CHECK(ida.next("offered").value("makes_unrated", false) == is_rated);
  ida.ask(take_back);
  opponent.move(2, 2);
  resign(opponent);
  CHECK(school.order("ladder")["ladder"].empty());
}

TEST_CASE("the ladders that most pupils use come first in an export, and it counts those that it leaves out") {
  School school({"Ida", "Omar", "Tess"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  const std::size_t odd_boards = GENERATE(true, false) ? limits::listed_ladders : limits::exported_ladders + 2;
  for (std::size_t board = 0; board < odd_boards; ++board) {
    const Json terms{{"rows", 4 + (board / 20)}, {"cols", 4 + (board % 20)}, {"k", 4}};
    for (int game = 0; game < (board < limits::listed_ladders ? 3 : 1); ++game) beat(ida, omar, terms);
    school.hub.pass(1min);
  }
  const Json usual{{"rows", 25}, {"cols", 25}};
  beat(ida, omar, usual);
  beat(school.sign_in("Tess"), omar, usual);

  CHECK(school.order("ladder")["ladders"][0]["rows"] == 25);
  const auto report = *decode_message(school.order("class_report").dump())->as<message::ClassReport>();
  const sheets::Rows rows = sheets::report_rows(report);
  CHECK(rows[0][1] == "rating 25x25");
  if (odd_boards < limits::exported_ladders) {
    CHECK(report.ladders.size() == odd_boards + 1);
  } else {
    CHECK(rows[0].back() == "games on 3 other ladders");
    CHECK(rows[1].back() == "3");
    CHECK(rows[3].back() == "0");
  }
}

TEST_CASE("a correction is followed through to later games") {
  School school({"Ida", "Omar", "Tess"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  school.start("T", {&ida, &omar});
  both_move(ida, omar);
  resign(omar);
  beat(school.sign_in("Tess"), ida);
  const Json as_played = school.order("ladder");
  const Json tess_as_played = school.line_on_ladder("Tess");
  const auto correct_to = [&](const char* result) {
    REQUIRE(school.order("correct_result", {{"tournament", "T"}, {"game", 1}, {"result", result}})["type"] ==
            "standings");
  };
  correct_to("X");
  CHECK(school.line_on_ladder("Omar")["rating"] == after_a_win);
  CHECK(school.line_on_ladder("Tess")["rating"] < tess_as_played["rating"]);
  correct_to("aborted");
  CHECK(school.line_on_ladder("Omar").is_null());
  CHECK(school.line_on_ladder("Tess")["rating"] == after_a_win);
  correct_to("O");
  CHECK(school.order("ladder") == as_played);
}

TEST_CASE("a game that is played again counts once, and one that the teacher decides counts as decided") {
  School school({"Ida", "Omar", "Tess"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  school.start("T", {&ida, &omar}, {{"format", "swiss"}, {"rounds", 2}});
  school.order("pause_tournament", {{"tournament", "T"}});
  both_move(ida, omar);
  resign(omar);
  CHECK(school.line_on_ladder("Ida")["games"] == 1);
  school.order("play_again", {{"tournament", "T"}, {"game", 1}});
  CHECK(school.line_on_ladder("Ida").is_null());
  school.order("resume_tournament", {{"tournament", "T"}});
  both_move(ida, omar);
  school.order("correct_result", {{"tournament", "T"}, {"game", 2}, {"result", "X"}});
  CHECK(school.line_on_ladder("Omar")["rating"] == after_a_win);
}

TEST_CASE("a rating's history is for its pupil and the teacher") {
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  beat(ida, omar);
  Json own = ida.ask({{"type", "ratings"}});
  Json step = own["ratings"][0]["history"][0];
  step.erase("ended_at");
  CHECK(step == Json{{"game", 1}, {"opponent", "Omar"}, {"score", 1}, {"rating", after_a_win}});
  CHECK(own["ratings"][0]["of"] == 2);
  CHECK(school.order("ratings", {{"player", "ida"}}) == own);
  CHECK(omar.ask({{"type", "ratings"}, {"player", "Ida"}})["code"] == "forbidden");
  CHECK(school.hub.join("stranger").ask({{"type", "ratings"}})["code"] == "not_found");
}

TEST_CASE("the term's CSV has a row for each pupil, with a place in each finished tournament") {
  School school({"=Ida", "Omar; Jr", "Tess"});
  Client& ida = school.sign_in("=Ida");
  Client& omar = school.sign_in("Omar; Jr");
  school.start("Week 1", {&ida, &omar});
  both_move(ida, omar);
  resign(omar);
  Client& bot = school.sign_in("Tess", {{"as_bot", true}});
  school.start("Week 2", {&ida, &bot});
  resign(ida);
  school.order("create_tournament", {{"tournament", "never started"}, {"format", "swiss"}});
  ida.ask({{"type", "enter"}, {"tournament", "never started"}});
  school.order("end_tournament", {{"tournament", "never started"}});
  school.start("running", {&ida, &omar});

  const auto report = *decode_message(school.order("class_report").dump())->as<message::ClassReport>();
  CHECK(sheets::to_csv(sheets::report_rows(report), sheets::Dialect::semicolons) ==
        "name;rating 3x3;games 3x3;place in Week 1;place in Week 2;bot place in Week 2\r\n"
        "'=Ida;1662;1;1;2;\r\n"
        "\"Omar; Jr\";1338;1;2;;\r\n"
        "Tess;;0;;;1\r\n");
}

TEST_CASE("with semicolons, half a point has a decimal comma") {
  message::Standings standings;
  standings.standings.push_back({.rank = 1, .name = "Ida", .points = {3}, .sonneborn_berger = 0.25});
  const auto dialect = sheets::Dialect::semicolons;
  CHECK_HAS(sheets::to_csv(sheets::standings_rows(standings, dialect), dialect), "\r\n1;Ida;1,5;0;0;0;0;0;0,25;\r\n");
}

}  // namespace ttt::test
