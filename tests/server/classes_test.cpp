// Members, their codes and their tournaments.
#include <regex>

#include "server/store/maintenance.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {

using namespace std::chrono_literals;

TEST_CASE("a code gives the same player on any computer, however it is typed") {
  School school({"Ida Voss", "Omar Reyl"}, "");
  std::string code = school.code_of("Ida Voss");
  CHECK(std::regex_match(code, std::regex("[A-HJKMNP-TV-Z3479]{4}-[A-HJKMNP-TV-Z3479]{4}")));
  Client& first = school.sign_in("Ida Voss");
  CHECK(first.next()["class"] == "7b");
  beat(first, school.sign_in("Omar Reyl"));

  std::ranges::transform(code, code.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  Json welcome = school.hello({{"code", ' ' + code.replace(4, 1, " \u2013 ")}});
  CHECK(welcome["name"] == "Ida Voss");
  CHECK(welcome["token"] == first.token);
  CHECK(first.next("error")["code"] == "replaced");

  school.restart();
  CHECK(school.hello({{"name", "ida voss"}})["code"] == "name_taken");
  CHECK(school.hello({{"name", "Ida Voss (bot)"}})["code"] == "name_taken");
  CHECK(school.hello({{"name", "Ida Voss"}, {"token", first.token}})["class"] == "7b");
  CHECK(school.sign_in("Ida Voss").ask({{"type", "list"}, {"player", "Ida Voss"}})["games"].size() == 1);
  CHECK(school.hello(Json::object())["code"] == "bad_request");
  CHECK(school.order("reseat", {{"player", "Ida Voss"}})["code"] == "bad_request");
}

TEST_CASE("a member's bot and a guest with the code leave the pupil where they are") {
  School school({"Ida"});
  Client& ida = school.sign_in("Ida");
  Client& bot = school.sign_in("Ida", {{"as_bot", true}});
  CHECK(bot.next()["name"] == "Ida (bot)");
  CHECK(bot.token != ida.token);
  CHECK(school.sign_in("Ida", {{"guest", true}}).ask({{"type", "ratings"}})["player"] == "Ida");
  beat(ida, bot);
  CHECK(school.order("class")["members"][0]["bot_online"] == true);
  CHECK(school.line_on_ladder("Ida").is_null());
}

TEST_CASE("a new code or a removal ends all that was signed in") {
  const std::string request = GENERATE("new_code", "remove_member");
  School school({"Ida", "Omar"}, "");
  const std::string code = school.code_of("Ida");
  const std::vector<Client*> signed_in{&school.sign_in("Ida"), &school.sign_in("Ida", {{"as_bot", true}}),
                                       &school.sign_in("Ida", {{"guest", true}})};
  beat(*signed_in[0], school.sign_in("Omar"));
  CHECK(school.order(request, {{"player", "Nobody"}})["code"] == "not_found");
  CHECK(school.order(request, {{"player", "IDA"}})["type"] == "class");
  for (Client* each : signed_in) {
    CHECK(each->next("error")["code"] == "signed_out");
    CHECK(each->closed);
  }
  check_invariants(school.hub.hub());
  school.restart();
  CHECK(school.hello({{"code", code}})["code"] == "bad_code");
  Json with_old_token = school.hello({{"name", "Ida"}, {"token", signed_in[0]->token}});
  if (request == "new_code") {
    CHECK(with_old_token["code"] == "name_taken");
    CHECK(school.sign_in("Ida").ask({{"type", "ratings"}})["ratings"][0]["games"] == 1);
  } else {
    CHECK(with_old_token["new_player"] == true);
    CHECK(school.line_on_ladder("Ida").is_null());
    CHECK(school.line_on_ladder("Omar")["games"] == 1);
  }
}

TEST_CASE("guesses at codes are slowed and never logged, and the class still gets in") {
  School school({"Ida", "Omar"});
  const std::string code = school.code_of("Ida");
  Client& omar = school.sign_in("Omar");
  omar.ask({{"type", "play"}, {"bot", "easy"}});
  const std::string omars_code = school.code_of("Omar");
  Client& guesser = school.hub.connect();
  for (int guess = 0; guess < limits::wrong_secrets; ++guess)
    CHECK(guesser.ask({{"type", "hello"}, {"code", "AAAA-AAAA"}})["code"] == "bad_code");
  CHECK(guesser.ask({{"type", "hello"}, {"code", "AAAA-AAAA"}})["code"] == "rate_limited");
  for (int guess = 0; guess < 4; ++guess) school.hello({{"code", "AAAA-AAAA"}});

  CHECK(school.hello({{"code", omars_code}, {"token", omar.token}})["type"] == "welcome");
  Client& ida = school.hub.connect();
  CHECK(ida.ask({{"type", "hello"}, {"code", code}, {"token", omar.token}}).is_null());
  school.hub.pass(limits::guess_delay);
  CHECK(ida.next()["name"] == "Ida");
  REQUIRE(!school.hub.log.empty());
  for (const std::string& line : school.hub.log) CHECK(!has(line, "AAAA"));
}

TEST_CASE("namesakes are told apart, and an earlier player keeps their games") {
  const std::string longest(limits::name_characters, 'x');
  School school({longest, longest});
  CHECK(school.sign_in(longest + " (2)", {{"as_bot", true}}).next()["name"] == longest + " (2) (bot)");

  Client& earlier = school.hub.join("Ida");
  beat(earlier, school.hub.join("Omar"));
  earlier.drop();
  Json members = school.order("add_members", {{"names", {"Ida", "ida", "Omar"}}})["members"];
  CHECK(members[2]["name"] == "Ida");
  CHECK(members[3]["name"] == "ida (2)");
  CHECK(members[4]["name"] == "Omar");
  for (int visit = 0; visit < 2; ++visit) {
    Client& back = school.hub.join("Ida", {{"token", earlier.token}});
    CHECK(back.next()["name"] == "Ida (3)");
    CHECK(back.ask({{"type", "list"}, {"player", "Ida (3)"}})["games"].size() == 1);
    back.drop();
    school.hub.pass(48h);
  }
}

TEST_CASE("a list with one bad name adds nobody, and says which") {
  School school({"Ida"});
  CHECK_HAS(school.order("add_members", {{"names", {"Omar", " "}}})["message"],
            R"(Name 2 of "names" must not be empty)");
  for (const char* like_a_bot : {"Ida (bot)", "Ida (BOT)", "\u200B (bot)"})
    CHECK(school.order("add_members", {{"names", {like_a_bot}}})["code"] == "bad_request");
  CHECK(school.order("add_members", {{"names", std::vector<std::string>(limits::members, "x")}})["code"] ==
        "over_limit");
  CHECK(school.order("create_class", {{"class", "7B"}})["code"] == "name_taken");
  CHECK(school.order("classes")["classes"] == Json::array({{{"class", "7b"}, {"members", 1}}}));
}

TEST_CASE("a class's tournament is shown to its members, and takes only them, their bots and those added later") {
  School school({"Ida", "Omar"}, "");
  Client& ida = school.sign_in("Ida");
  CHECK(school.order("create_tournament", {{"tournament", "T"}, {"format", "swiss"}})["not_joined"] ==
        Json{"Ida", "Omar"});
  CHECK(ida.next("class_tournaments")["tournaments"][0]["status"] == "open");
  school.order("add_members", {{"names", {"Tess"}}});
  school.order("create_class", {{"class", "8a"}, {"names", {"Ugo"}}});
  school.restart();

  const Json enter{{"type", "enter"}, {"tournament", "T"}};
  Client& tess = school.sign_in("Tess");
  CHECK(tess.next()["class_tournaments"][0]["tournament"] == "T");
  CHECK(tess.ask(enter)["type"] == "entered");
  CHECK(school.sign_in("Omar", {{"as_bot", true}}).ask(enter)["type"] == "entered");
  CHECK(school.hub.join("Idä").ask(enter)["code"] == "forbidden");
  Client& ugo = school.hub.join("", {{"code", school.code_of("Ugo", "8a")}});
  CHECK(ugo.ask(enter)["code"] == "forbidden");
  school.order("move_member", {{"class", "8a"}, {"player", "Ugo"}, {"to", "7b"}});
  CHECK(ugo.next("class_tournaments")["class"] == "7b");
  CHECK(ugo.ask(enter)["type"] == "entered");

  school.order("move_member", {{"player", "Tess"}, {"to", "8a"}});
  CHECK(tess.next("tournament_over")["rank"].is_null());
  school.order("rename_player", {{"player", "Omar"}, {"name", "Omar Reyl"}});
  Json standings = school.order("standings", {{"tournament", "T"}});
  CHECK(standings["not_joined"] == Json{"Ida"});
  CHECK(standings["standings"].size() == 2);
  CHECK(standings["standings"][0]["name"] == "Omar Reyl (bot)");
  CHECK(school.order("delete_class")["code"] == "bad_request");
  check_invariants(school.hub.hub());
}

TEST_CASE("whoever stole a card is removed, and its owner enters with a new one") {
  School school({"Ida"});
  school.order("create_tournament", {{"tournament", "T"}, {"format", "swiss"}});
  const Json enter{{"type", "enter"}, {"tournament", "T"}};
  Client& thief = school.sign_in("Ida");
  thief.ask(enter);
  school.order("remove_player", {{"tournament", "T"}, {"player", "Ida"}});
  CHECK(thief.ask(enter)["code"] == "forbidden");
  school.order("new_code", {{"player", "Ida"}});
  CHECK(school.sign_in("Ida").ask(enter)["type"] == "entered");
}

TEST_CASE("a deleted class leaves its name, its members' names and nothing of its ladder") {
  School school({"Ida", "Omar"});
  Client& ida = school.sign_in("Ida");
  Client& omar = school.sign_in("Omar");
  school.start("T", {&ida, &omar});
  both_move(ida, omar);
  resign(omar);
  CHECK(school.line_on_ladder("Ida")["games"] == 1);
  CHECK(school.order("delete_class")["type"] == "done");
  CHECK(ida.closed);
  CHECK(!school.order("standings", {{"tournament", "T"}}).contains("class"));
  CHECK(school.order("create_class", {{"names", {"Ida"}}})["members"][0]["name"] == "Ida");
  CHECK(school.order("ladder")["ladders"].empty());
}

TEST_CASE("a member who is removed and added again takes up their place in the tournament") {
  School school({"Ida", "Omar"});
  Client& omar = school.sign_in("Omar");
  school.start("T", {&school.sign_in("Ida"), &omar}, {{"format", "swiss"}, {"rounds", 3}});
  school.order("pause_tournament", {{"tournament", "T"}});
  resign(omar);
  school.order("remove_member", {{"player", "Ida"}});
  school.order("add_members", {{"names", {"Ida"}}});
  CHECK(school.sign_in("Ida").ask({{"type", "enter"}, {"tournament", "T"}})["type"] == "entered");
  Json first = school.order("standings", {{"tournament", "T"}})["standings"][0];
  CHECK(first["wins"] == 1);
  CHECK(first["withdrawn"] == false);
}

TEST_CASE("a code is not taken as a name") {
  School school({"Ida"});
  CHECK(school.hello({{"name", school.code_of("Ida")}})["code"] == "bad_name");
  CHECK(school.hello({{"name", "Jean-Marc"}})["name"] == "Jean-Marc");
}

TEST_CASE("forget finds every name that a pupil had, and spares a member who now has another") {
  const TempFolder folder;
  const server::DataFile file{folder / "school.db"};
  {
    School school({"Misspelt", "Omar", "Tess"}, file.path);
    Client& earlier = school.hub.join("Quintilla");
    earlier.drop();
    school.order("rename_player", {{"player", "Omar"}, {"name", "Quintilla"}});
    school.start("T", {&school.sign_in("Quintilla"), &school.sign_in("Tess")});
    school.order("end_tournament", {{"tournament", "T"}});
    school.order("rename_player", {{"player", "Quintilla"}, {"name", "Omar"}});
    school.order("rename_player", {{"player", "Misspelt"}, {"name", "Quintilla"}});
    school.hub.join("Quintilla", {{"token", earlier.token}}).drop();
    school.hub.join("Quintilla (2)", {{"token", earlier.token}});
    school.order("create_tournament", {{"tournament", "U"}, {"format", "swiss"}, {"class", nullptr}});
    for (Client* pupil : {&school.sign_in("Quintilla"), &school.hub.join("former player 1")})
      pupil->ask({{"type", "enter"}, {"tournament", "U"}});
  }
  const server::Forgotten forgotten = server::forget(file, *parse_name("Quintilla"));
  CHECK(forgotten.players == 2);
  CHECK(forgotten.once_had_it == Words{"Omar", "Quintilla (2)"});
  CHECK(server::forget_only(file, {server::Named::Kind::person, "Quintilla (2)"}));
  for (const char* name : {"uintilla", "isspelt"}) CHECK(!has(read_all(file.path), name));
  TestHub hub({}, file.path);
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  CHECK(teacher.ask({{"type", "class"}, {"class", "7b"}})["members"].size() == 2);
  CHECK(teacher.ask({{"type", "standings"}, {"tournament", "T"}})["standings"][0]["name"] == "Omar");
}

TEST_CASE("forget and prune cover classes") {
  const TempFolder folder;
  const server::DataFile file{folder / "school.db"};
  std::string code;
  server::UnixMillis last_used = 0;
  {
    School school({"Quintilla", "Omar"}, file.path);
    code = school.code_of("Quintilla");
    school.hub.pass(24h);
    Client& quintilla = school.sign_in("Quintilla");
    Client& omar = school.sign_in("Omar");
    school.start("T", {&quintilla, &omar});
    both_move(quintilla, omar);
    resign(quintilla);
    school.order("rename_player", {{"player", "Quintilla"}, {"name", "Quinnie"}});
    last_used = school.hub.now().wall;
  }
  CHECK(server::forget(file, *parse_name("quinnie")).players == 2);
  for (const std::string& secret : {std::string("uintilla"), std::string("uinnie"), code})
    CHECK(!has(read_all(file.path), secret));
  CHECK(server::prune(file, last_used).classes == 0);
  {
    TestHub hub({}, file.path);
    Client& visitor = hub.join("visitor", {{"guest", true}, {"admin_key", TestHub::admin_key}});
    Json ladder = visitor.ask({{"type", "ladder"}, {"class", "7b"}})["ladder"];
    CHECK(ladder.size() == 1);
    CHECK(ladder[0]["rating"] == 1662);
    CHECK_HAS(visitor.ask({{"type", "standings"}, {"tournament", "T"}})["standings"][1]["name"], "former player");
  }
  const server::Pruned pruned = server::prune(file, last_used + 1);
  CHECK(pruned.classes == 1);
  CHECK(pruned.players == 4);
  CHECK(!has(read_all(file.path), "Omar"));
}

}  // namespace ttt::test
