// What belongs to a class or a roster is for those on it and the teacher.
#include "tests/support/lesson.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

/// 7b with a finished casual game (1), a finished tournament (game 2) and a running one (game 3).
struct BusySchool : School {
  BusySchool() : School({"Ida Voss", "Omar Reyl", "Tess Voss"}, "") {
    order("create_class", {{"class", "8a"}, {"names", {"Ugo"}}});
    beat(ida, omar);
    start("Done", {&ida, &omar});
    resign(omar);
    start("Running", {&ida, &omar});
  }

  Client& ida = sign_in("Ida Voss");
  Client& omar = sign_in("Omar Reyl");
};

std::vector<Json> questions_about_7b() {
  std::vector<Json> all{{{"type", "ladder"}, {"class", "7b"}},
                        {{"type", "score"}, {"player", "Ida Voss"}},
                        {{"type", "score"}, {"player", "Ida Voss"}, {"opponent", "Omar Reyl"}},
                        {{"type", "analyse"}, {"game", 1}}};
  for (const int game : {1, 2, 3}) {
    for (const char* type : {"replay", "watch"}) all.push_back({{"type", type}, {"game", game}});
  }
  for (const char* tournament : {"Done", "Running"}) {
    for (const char* type : {"standings", "results", "watch"})
      all.push_back({{"type", type}, {"tournament", tournament}});
  }
  return all;
}

/// All that the lists and the lobby show to someone.
std::string listed_for(Client& client) {
  std::string all;
  for (const char* type : {"list", "lobby", "tournaments"}) all += client.ask({{"type", type}}).dump();
  return all + client.ask({{"type", "list"}, {"player", "Ida Voss"}}).dump();
}

void check_shut_out(Client& outsider) {
  for (const Json& question : questions_about_7b()) {
    INFO(question);
    CHECK(outsider.ask(question)["code"] == "forbidden");
  }
  const std::string listed = listed_for(outsider);
  INFO(listed);
  for (const char* secret : {"Voss", "Reyl", "7b", "Done", "Running"}) CHECK(!has(listed, secret));
}

}  // namespace

TEST_CASE("a class is hidden from guests, typed names and other classes") {
  BusySchool school;
  school.sign_in("Tess Voss").ask({{"type", "play"}});
  if (GENERATE(true, false)) school.restart();
  check_shut_out(school.hub.join("visitor", as_guest));
  check_shut_out(school.hub.join("Ida Voss", as_guest));
  check_shut_out(school.hub.join("stranger"));
  check_shut_out(school.hub.join("", {{"code", school.code_of("Ugo", "8a")}}));
  CHECK_HAS(school.hello({{"name", "Ida Voss"}})["message"], "code");
}

TEST_CASE("a class is shown to its members, their bots and the teacher") {
  BusySchool school;
  for (Client* insider : {school.teacher, &school.sign_in("Tess Voss"), &school.sign_in("Tess Voss", as_guest),
                          &school.sign_in("Tess Voss", {{"as_bot", true}})}) {
    for (const Json& question : questions_about_7b()) {
      INFO(question);
      CHECK(insider->ask(question)["type"] != "error");
    }
    CHECK(insider->ask({{"type", "list"}})["games"].size() == 3);
    CHECK_HAS(insider->ask({{"type", "lobby"}}).dump(), "Ida Voss");
    CHECK(insider->ask({{"type", "tournaments"}})["tournaments"].size() == 2);
  }
}

TEST_CASE("deleting a class, or taking a member out of it, makes nothing public") {
  BusySchool school;
  if (GENERATE(true, false)) {
    school.order("end_tournament", {{"tournament", "Running"}});
    REQUIRE(school.order("delete_class")["type"] == "done");
    school.order("create_class", {{"class", "7b"}, {"names", {"Vic"}}});
  } else {
    for (const char* name : {"Ida Voss", "Omar Reyl"}) school.order("remove_member", {{"player", name}});
    school.order("end_tournament", {{"tournament", "Running"}});
  }
  if (GENERATE(true, false)) school.restart();
  check_shut_out(school.hub.join("stranger"));
  CHECK(school.teacher->ask({{"type", "list"}})["games"].size() == 3);
}

TEST_CASE("a pupil who moves to another class stops seeing the first, at once") {
  BusySchool school;
  Client& tess = school.sign_in("Tess Voss");
  REQUIRE(tess.ask({{"type", "watch"}, {"tournament", "Running"}})["type"] == "standings");
  school.order("move_member", {{"player", "Tess Voss"}, {"to", "8a"}});
  CHECK(tess.next("error")["code"] == "forbidden");
  both_move(school.ida, school.omar);
  CHECK(tess.next("state").is_null());
  CHECK(tess.ask({{"type", "ladder"}, {"class", "7b"}})["code"] == "forbidden");
}

TEST_CASE("someone who plays a member sees that game, and a watcher of its room does not") {
  School school({"Ida Voss"});
  Client& watcher = school.hub.join("watcher", as_guest);
  watcher.ask({{"type", "watch"}, {"room", "den"}});
  Client& ida = school.sign_in("Ida Voss");
  ida.ask({{"type", "play"}, {"room", "den"}, {"rows", 4}});
  Client& friend_of_hers = school.hub.join("Bo");
  Json waiter = friend_of_hers.ask({{"type", "lobby"}, {"room", "den"}})["waiting"][0];
  CHECK(waiter["name"] == "Someone");
  CHECK(waiter["terms"]["rows"] == 4);

  CHECK(friend_of_hers.ask({{"type", "play"}, {"room", "den"}})["players"]["O"] == "Ida Voss");
  both_move(ida, friend_of_hers);
  resign(ida);
  CHECK(watcher.inbox.empty());
  const Json replay{{"type", "replay"}, {"game", 1}};
  CHECK(watcher.ask(replay)["code"] == "forbidden");
  CHECK(friend_of_hers.ask(replay)["type"] == "record");
  CHECK(friend_of_hers.ask({{"type", "list"}})["games"].size() == 1);
  CHECK(friend_of_hers.ask({{"type", "score"}, {"player", "Bo"}, {"opponent", "Ida Voss"}})["wins"] == 1);
  CHECK(school.hub.join("Bo", {{"guest", true}, {"token", friend_of_hers.token}}).ask(replay)["type"] == "record");
}

TEST_CASE("a tournament with a roster is listed for all, and shown to its entrants and the teacher") {
  Lesson lesson("round_robin", 2, {{"roster", {"p0", "p1", "Zoë Marchal"}}, {"games", 1}}, "");
  lesson.order("start_tournament");
  const bool is_over = GENERATE(true, false);
  if (is_over) lesson.play_to_the_end();
  const bool is_restarted = GENERATE(true, false);
  if (is_restarted) lesson.restart();
  Client& entrant = lesson.come_back(0);
  Client& stranger = lesson.hub.join("stranger");
  CHECK(stranger.ask({{"type", "tournaments"}})["tournaments"][0]["tournament"] == "T");
  CHECK(stranger.ask({{"type", "list"}})["games"].empty());
  if (!is_over || !is_restarted) CHECK(!has(listed_for(stranger), "p0"));
  for (const Json& question :
       {R"({"type":"standings","tournament":"T"})"_json, R"({"type":"results","tournament":"T"})"_json,
        R"({"type":"watch","tournament":"T"})"_json, R"({"type":"watch","game":1})"_json,
        R"({"type":"replay","game":1})"_json}) {
    INFO(question);
    CHECK(stranger.ask(question)["code"] == "forbidden");
    for (Client* insider : {&entrant, lesson.teacher}) CHECK(insider->ask(question)["type"] != "error");
  }
}

TEST_CASE("someone who is removed from a roster's tournament sees no more of it") {
  Lesson lesson("swiss", 2, {{"roster", {"p0", "p1"}}});
  Client& impostor = *lesson.pupils[0];
  lesson.order("remove_player", {{"player", "p0"}});
  CHECK(impostor.next("tournament_over")["standings"] == Json::array());
  CHECK(impostor.ask({{"type", "standings"}, {"tournament", "T"}})["code"] == "forbidden");
}

TEST_CASE("entering and leaving gives no sight of a tournament, and one who has played can still be removed") {
  Lesson lesson("swiss", 4, {{"roster", {"p0", "p1", "p2", "p3"}}, {"rounds", 3}});
  const auto sees_it = [&](std::size_t pupil) {
    Client& client = *lesson.pupils[pupil];
    const bool sees = client.ask({{"type", "standings"}, {"tournament", "T"}})["type"] == "standings";
    CHECK(client.ask({{"type", "list"}})["games"].empty() != sees);
    return sees;
  };
  const Json leave{{"type", "leave"}, {"tournament", "T"}};
  lesson.pupils[3]->ask(leave);
  lesson.order("start_tournament");
  lesson.order("pause_tournament");
  CHECK(!sees_it(3));
  lesson.pupils[2]->ask(leave);
  CHECK(sees_it(2));
  CHECK(lesson.order("remove_player", {{"player", "p2"}})["removed"] == Json{"p2"});
  CHECK(!sees_it(2));
}

TEST_CASE("someone who is not on a roster is offered only the names that resemble theirs") {
  Lesson lesson("swiss", 0, {{"roster", {"Ida Voss", "Omar Reyl", "Alexandra Lind", "Tess Voss"}}});
  const auto offered_to = [&](const std::string& name) {
    return lesson.hub.join(name).ask({{"type", "enter"}, {"tournament", "T"}}).value("not_joined", Json::array());
  };
  CHECK(offered_to("Ida") == Json{"Ida Voss"});
  CHECK(offered_to("Omra") == Json{"Omar Reyl"});
  CHECK(offered_to("Alex") == Json{"Alexandra Lind"});
  for (const char* nosy : {"stranger", "a", "I V"}) CHECK(offered_to(nosy).empty());
}

TEST_CASE("a tournament that is open to all is hidden from onlookers once a member enters") {
  School school({"Ida Voss"});
  school.teacher->ask({{"type", "create_tournament"}, {"tournament", "Open"}, {"format", "swiss"}});
  Client& onlooker = school.hub.join("onlooker", as_guest);
  const Json watch{{"type", "watch"}, {"tournament", "Open"}};
  REQUIRE(onlooker.ask(watch)["type"] == "standings");
  school.sign_in("Ida Voss").ask({{"type", "enter"}, {"tournament", "Open"}});
  school.hub.pass(5s);
  CHECK(onlooker.next()["code"] == "forbidden");
  CHECK(onlooker.inbox.empty());
  CHECK(onlooker.ask(watch)["code"] == "forbidden");
}

}  // namespace ttt::test
