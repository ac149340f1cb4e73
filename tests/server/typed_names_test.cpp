// Who is who without a class: rosters, impostors, renamings and reseats on shared computers.
#include "common/protocol/loose_name.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/lesson.hpp"

namespace ttt::test {
namespace {

bool alike(const std::string& a, const std::string& b) {
  return LooseName(*parse_name(a)).matches(LooseName(*parse_name(b)));
}

Json enter_as(Client& pupil, const Json& picked = nullptr, const std::string& tournament = "T") {
  return pupil.ask({{"type", "enter"}, {"tournament", tournament}, {"name", picked}});
}

Json hello_as(TestHub& hub, const std::string& name, const Json& token = nullptr) {
  return hub.connect().ask({{"type", "hello"}, {"name", name}, {"token", token}});
}

}  // namespace

TEST_CASE("a name is found whatever its accents, apostrophes, spacing or word order") {
  for (const char* typed : {"ida o’rell", "Ida ORell", "O´Rell, Ida", "Ida O Rell", "Oʼrell  Ída", "idaorell"})
    CHECK(alike(typed, "Ida O'Rell"));
  CHECK(alike("Was Lukasz", "Łukasz Wąs"));
  CHECK(alike("Strauss Annemarie", "Anne-Marie Strauß"));
  CHECK(alike("a b c d e f g h i", "i h g f e d c b a"));
  for (const char* other : {"Adi O'Rell", "Ida", "Ida O'Rell (2)", "Ida O'Roll"}) CHECK(!alike(other, "Ida O'Rell"));
  CHECK(!alike("?", "!"));
}

TEST_CASE("a typed name enters under the list's spelling, and is the same player next week") {
  Lesson lesson("swiss", 0, {{"roster", {"Zoë Marchal", "Ida"}}});
  Client& zoe = lesson.hub.join("marchal zoe");
  CHECK(enter_as(zoe)["type"] == "entered");
  CHECK(zoe.next("renamed")["name"] == "Zoë Marchal");
  CHECK(enter_as(lesson.hub.join("Zoe Marchal"))["code"] == "name_taken");
  Json ended = lesson.order("end_tournament");
  CHECK(ended["standings"][0]["name"] == "Zoë Marchal");
  CHECK(ended["not_joined"] == Json{"Ida"});
  zoe.drop();
  lesson.hub.pass(168h);
  CHECK(hello_as(lesson.hub, "marchal zoe", zoe.token)["token"] == zoe.token);
}

TEST_CASE("a pupil whose name has no one match picks from those like it, and the teacher sees it") {
  Lesson lesson("swiss", 1, {{"roster", {"p0", "Zoë", "Zoé", "Ida", "Ida"}}});
  Client& zoe = lesson.hub.join("Zoe");
  Json refusal = enter_as(zoe);
  CHECK(refusal["code"] == "forbidden");
  CHECK(refusal["not_joined"] == Json{"Zoë", "Zoé"});
  CHECK(lesson.order("standings")["attempts"] == Json::array({{{"name", "Zoe"}}}));
  CHECK(enter_as(zoe, "p0")["code"] == "name_taken");
  CHECK(enter_as(zoe, "Zoé")["type"] == "entered");
  CHECK(lesson.order("standings")["attempts"] == Json::array({{{"name", "Zoe"}, {"entered_as", "Zoé"}}}));

  Client& newcomer = lesson.hub.join("Ugo");
  CHECK(enter_as(newcomer)["code"] == "forbidden");
  CHECK(lesson.order("add_to_roster", {{"names", {"Ida", "Ugo"}}})["not_joined"] ==
        Json{"Zoë", "Ida", "Ida (2)", "Ugo"});
  CHECK(enter_as(newcomer)["type"] == "entered");
}

TEST_CASE("removing an impostor lets the real pupil in, and keeps the impostor out") {
  const bool stays_connected = GENERATE(true, false);
  Lesson lesson("swiss", 3, {{"roster", {"p0", "p1", "p2"}}, {"rounds", 3}});
  lesson.order("start_tournament");
  Client& impostor = *lesson.pupils[0];
  CHECK(lesson.order("remove_player", {{"player", "p0"}})["not_joined"] == Json{"p0"});
  CHECK(enter_as(impostor)["code"] == "forbidden");
  if (!stays_connected) impostor.drop();

  CHECK(enter_as(lesson.hub.join("p0"))["type"] == "entered");
  CHECK(lesson.line_of("p0")["losses"] == 0);
  CHECK(lesson.line_of("p0 (2)")["withdrawn"] == true);
  if (stays_connected) CHECK(enter_as(impostor, "p0")["code"] == "forbidden");
  CHECK(hello_as(lesson.hub, "p0", impostor.token)["code"] == "name_taken");
  check_invariants(lesson.hub.hub());
}

TEST_CASE("a pupil who withdrew and changed computers is let back in by a reseat") {
  const int attempt = GENERATE(0, 1, 2);  // None yet; one that is still connected; one that left a token.
  Lesson lesson("round_robin", 4);
  lesson.order("start_tournament");
  lesson.play_games();
  const Json before = lesson.line_of("p0");
  lesson.order("pause_tournament");
  lesson.pupils[0]->ask({{"type", "leave"}, {"tournament", "T"}});
  lesson.pupils[0]->drop();

  Client* moved = attempt == 0 ? nullptr : &lesson.hub.join("p0");
  if (moved != nullptr) {
    CHECK(moved->next()["new_player"] == true);
    CHECK(enter_as(*moved)["type"] == "error");
    if (attempt == 2) moved->drop();
  }
  CHECK(lesson.order("reseat", {{"player", "p0"}})["type"] == "done");
  if (attempt != 1) moved = &lesson.hub.join("p0", {{"token", moved != nullptr ? moved->token : ""}});
  CHECK(enter_as(*moved)["type"] == "entered");
  CHECK(lesson.line_of("p0") == before);
  CHECK(hello_as(lesson.hub, "p0")["code"] == "name_taken");
  check_invariants(lesson.hub.hub());
}

TEST_CASE("a reseat gives back the games of someone who is in no tournament") {
  Lesson lesson("swiss", 0);
  auto [ada, bo] = lesson.hub.pair();
  win_top_row(ada, bo);
  ada.drop();
  Client& namesake = lesson.hub.join("Ada");
  lesson.order("reseat", {{"player", "Ada"}});
  CHECK(
      lesson.hub.join("Ada", {{"token", namesake.token}}).ask({{"type", "list"}, {"player", "Ada"}})["games"].size() ==
      1);
  CHECK(lesson.order("reseat", {{"player", "Nobody"}})["code"] == "not_found");
}

TEST_CASE("a reseat closes when the owner is back, or after five minutes") {
  Lesson lesson("swiss", 2);
  for (const bool comes_back : {true, false}) {
    lesson.pupils[0]->drop();
    lesson.order("reseat", {{"player", "p0"}});
    if (comes_back) lesson.come_back(0);
    if (!comes_back) lesson.hub.pass(limits::reseat_time);
    CHECK(hello_as(lesson.hub, "p0")["code"] == "name_taken");
  }
}

TEST_CASE("a reseat is not for a name in another order, and closes when the owner moves") {
  Lesson lesson("swiss", 0);
  Client& li_wei = lesson.hub.join("Li Wei");
  li_wei.ask({{"type", "play"}, {"bot", "easy"}});
  lesson.order("reseat", {{"player", "Li Wei"}});
  CHECK(hello_as(lesson.hub, "Wei Li")["name"] == "Wei Li");
  li_wei.move(1, 1);
  CHECK(hello_as(lesson.hub, "Li Wei")["code"] == "name_taken");
}

TEST_CASE("a name that is picked in one tournament changes no other") {
  Lesson lesson("swiss", 2, {{"roster", {"p0", "p1"}}, {"rounds", 3}});
  lesson.order("start_tournament");
  lesson.play_games();
  lesson.order("pause_tournament");
  lesson.teacher->ask({{"type", "create_tournament"}, {"tournament", "next"}, {"format", "swiss"}, {"roster", {"Cy"}}});
  CHECK(enter_as(*lesson.pupils[0], "Cy", "next")["type"] == "entered");
  lesson.order("rename_player", {{"player", "Cy"}, {"name", "Cyrus"}});
  CHECK(lesson.line_of("p0")["wins"] == 1);
}

TEST_CASE("a finished tournament keeps its names") {
  Lesson lesson("round_robin", 2, Json::object(), "");
  lesson.order("start_tournament");
  const Json standings = lesson.play_to_the_end();
  const Json results = lesson.order("results");
  const Json replay{{"type", "replay"}, {"game", 1}};
  const Json record = lesson.teacher->ask(replay);
  CHECK(lesson.order("rename_player", {{"player", "p0"}, {"name", "Ada"}})["type"] == "done");
  lesson.restart();
  CHECK(lesson.order("standings") == standings);
  CHECK(lesson.order("results") == results);
  CHECK(lesson.teacher->ask(replay) == record);
}

TEST_CASE("after a renaming, that computer enters whoever types the old name in a later lesson") {
  Lesson lesson("swiss", 2, {{"roster", {"p0", "p1", "Ada"}}});
  CHECK(lesson.order("rename_player", {{"player", "p0"}, {"name", "Ada"}})["type"] == "done");
  CHECK(lesson.order("standings")["not_joined"] == Json{"p0"});
  lesson.pupils[0]->drop();
  Client& ada = lesson.come_back(0);
  CHECK(ada.next()["name"] == "Ada");
  if (GENERATE(true, false)) ada.ask({{"type", "leave"}, {"tournament", "T"}});
  if (GENERATE(true, false)) ada.drop();
  if (GENERATE(true, false)) {
    lesson.order("end_tournament");
  } else {
    ada.drop();
    lesson.hub.pass(limits::former_name_time);
  }
  CHECK(hello_as(lesson.hub, "p0", ada.token)["name"] == "p0");
  CHECK(hello_as(lesson.hub, "Ada", ada.token)["token"] == ada.token);
}

TEST_CASE("a tournament that was left unfinished refuses no typed name in the next lesson, and keeps its entries") {
  Lesson lesson("swiss", 2, {{"rounds", 3}}, "");
  const bool is_paused = GENERATE(true, false);
  if (is_paused) {
    lesson.order("start_tournament");
    lesson.order("pause_tournament");
  }
  for (Client* pupil : lesson.pupils) pupil->drop();
  if (!is_paused) CHECK(hello_as(lesson.hub, "p0")["code"] == "name_taken");
  lesson.hub.pass(24h);
  if (GENERATE(true, false)) lesson.restart();

  lesson.teacher->ask({{"type", "create_tournament"}, {"tournament", "next"}, {"format", "swiss"}});
  Client& next_lesson = lesson.hub.join("p0");
  CHECK(next_lesson.next()["name"] == "p0");
  CHECK(enter_as(next_lesson, nullptr, "next")["type"] == "entered");
  CHECK(lesson.line_of("p0")["withdrawn"] == false);
  check_invariants(lesson.hub.hub());
}

TEST_CASE("a pupil is reseated under the spelling that they joined with") {
  Lesson lesson("swiss", 1, {{"roster", {"p0", "O'Neill, Zoë"}}});
  Client& zoe = lesson.hub.join("Zoe ONeill");
  REQUIRE(enter_as(zoe)["type"] == "entered");
  lesson.order("start_tournament");
  zoe.drop();
  const std::string called = GENERATE("Zoe ONeill", "O'Neill, Zoë");
  CHECK(lesson.teacher->ask({{"type", "reseat"}, {"player", called}})["type"] == "done");
  Json welcome = hello_as(lesson.hub, "Zoe ONeill");
  CHECK(welcome["name"] == "O'Neill, Zoë");
  CHECK(welcome["tournament"] == "T");
}

TEST_CASE("a tournament that was left paused lets its pupils enter the next, and is named wherever it is in the way") {
  Lesson lesson("swiss", 2, {{"rounds", 3}}, "");
  lesson.order("start_tournament");
  lesson.teacher->ask({{"type", "create_tournament"}, {"tournament", "next"}, {"format", "swiss"}});
  CHECK_HAS(enter_as(*lesson.pupils[0], nullptr, "next")["message"], "T, which is running");
  lesson.order("pause_tournament");
  lesson.restart();

  Client& back = lesson.come_back(0);
  CHECK(back.next()["tournament_status"] == "paused");
  CHECK_HAS(back.ask({{"type", "play"}})["message"], "T, which is paused");
  CHECK(enter_as(back, nullptr, "next")["type"] == "entered");
  CHECK(lesson.line_of("p0")["withdrawn"] == true);
  check_invariants(lesson.hub.hub());
  lesson.restart();
  CHECK(lesson.come_back(0).next()["tournament"] == "next");
}

}  // namespace ttt::test
