// Which worker gets which job, what happens when one is lost, and the league that they play.
#include "common/protocol/base64.hpp"
#include "common/protocol/limits.hpp"
#include "tests/support/course.hpp"

namespace ttt::test {
namespace {

/// Such as "1 Ida 8-0", for each line of the league.
Words league_lines(Course& course) {
  Words lines;
  Json league = course.about("league");
  for (const Json& line : league["standings"]) {
    lines.push_back(line["rank"].dump() + ' ' + line["name"].get<std::string>() + ' ' + line["wins"].dump() + '-' +
                    line["losses"].dump());
  }
  return lines;
}

}  // namespace

TEST_CASE("a worker's key gives it its own jobs and nothing else") {
  Course course({"Ida", "Omar"});
  course.hand_in("Ida", "1");
  course.hand_in("Omar", "2");
  Json hello{{"type", "worker_hello"}, {"worker_key", TestHub::admin_key},
             {"version", TTT_VERSION}, {"name", "w"},
             {"sandbox", "none"},      {"slots", 1}};
  CHECK(course.hub.connect().ask(hello)["cause"] == "needs_worker_key");
  hello.update({{"worker_key", TestHub::worker_key}, {"version", "0.1"}});
  CHECK(course.hub.connect().ask(hello)["cause"] == "bad_protocol");

  MockWorker first(course.hub);
  const MockWorker second(course.hub);
  for (const char* type : {"hello", "list", "lobby", "workers", "assignment_results", "league", "load_code"})
    CHECK(first.ask({{"type", type}, {"name", "w"}, {"assignment", "A"}})["type"] == "error");
  CHECK(first.ask({{"type", "job_file"}, {"job", 1}, {"hand_in", 2}})["code"] == "not_found");
  CHECK(first.ask({{"type", "job_file"}, {"job", 2}, {"hand_in", 2}})["cause"] == "no_such_job");
  CHECK(course.sign_in("Ida").ask({{"type", "job_file"}, {"job", 2}, {"hand_in", 2}})["code"] == "forbidden");
  CHECK(course.hub.join("w", {{"admin_key", TestHub::worker_key}}).ask({{"type", "workers"}})["code"] == "forbidden");
}

TEST_CASE("the job of a worker that is lost or silent goes to another, and counts once") {
  Course course({"Ida"});
  course.hand_in("Ida", "80");
  CHECK(course.hub.hub().needs_a_worker());
  MockWorker first(course.hub);
  MockWorker second(course.hub);
  CHECK(second.jobs().empty());
  if (GENERATE(true, false)) {
    first.client.drop();
  } else {
    course.hub.pass(limits::worker_silence);
    CHECK(first.client.closed);
  }
  const Json job = second.job()["job"];
  CHECK(second.work() == 6);
  CHECK(second.ask({{"type", "give_up_job"}, {"job", job}, {"why", ""}})["cause"] == "no_such_job");
  CHECK(course.entry_of("Ida")["mark"] == 80);
  CHECK(!course.hub.hub().needs_a_worker());
}

TEST_CASE("what one worker cannot run waits, with the reason, for a worker that can") {
  Course course({"Ida"});
  MockWorker first(course.hub);
  course.hand_in("Ida", "80");
  first.give_up("Java is not installed.");
  CHECK(first.jobs().empty());
  CHECK(course.as("Ida", "assignment")["versions"][0]["why_waiting"] == "Java is not installed.");
  CHECK(course.entry_of("Ida")["status"] == "waiting");
  MockWorker(course.hub).work();
  CHECK(course.entry_of("Ida")["mark"] == 80);
  CHECK(!course.entry_of("Ida").contains("why_waiting"));
}

TEST_CASE("pupils take turns, and marking comes before the league") {
  Course course({"Ida", "Omar", "Tess"});
  for (const char* text : {"10", "20", "30"}) course.hand_in("Ida", text);
  course.hand_in("Omar", "40");
  MockWorker worker(course.hub);
  for (const int hand_in : {3, 4, 2, 1}) {
    CHECK(worker.job()["players"][0]["hand_in"] == hand_in);
    worker.mark(50);
  }
  CHECK(worker.job()["kind"] == "pairing");
  course.hand_in("Tess", "60");
  CHECK(worker.job()["withdrawn"] == true);
  worker.give_up("stopped");
  CHECK(worker.job()["kind"] == "mark");
}

TEST_CASE("the league has each pupil's newest working version, and a new one replays only its own pairings") {
  Course course({"Ida", "Omar", "Tess"}, "");
  course.hand_in("Ida", "90");
  course.hand_in("Omar", "50");
  course.hand_in("Tess", "70");
  CHECK(MockWorker(course.hub).work() == 15);
  course.restart();
  Words lines = league_lines(course);
  CHECK(Words(lines.begin(), lines.begin() + 3) == Words{"1 Ida 10-0", "2 Tess 8-2", "3 Omar 6-4"});
  CHECK(lines.back().starts_with("null level"));
  Json lost = course.as("Tess", "lost_games")["games"];
  CHECK(lost.size() == 2);
  CHECK(lost[0]["opponent"] == "Ida");
  CHECK(lost[0]["you"] == "X");

  MockWorker worker(course.hub);
  course.hand_in("Ida", "0");
  CHECK(worker.work() == 0);
  CHECK(league_lines(course) == lines);
  course.hand_in("Omar", "99");
  CHECK(worker.work() == 5);
  CHECK(league_lines(course).front() == "1 Omar 10-0");
  CHECK(course.entry_of("Tess")["rank"] == 3);

  course.order("remove_member", {{"player", "Omar"}});
  CHECK(worker.work() == 0);
  CHECK(league_lines(course).front() == "1 Ida 8-0");
  CHECK(course.about("assignment_results")["former"][0]["mark"] == 99);
}

TEST_CASE("a pairing is not told the secret seed, and its games must keep the rules") {
  Course course({"Ida"});
  course.hand_in("Ida", "80");
  MockWorker worker(course.hub);
  const Json secret = worker.job()["scheme"]["seed"];
  worker.mark(80);
  CHECK(worker.job()["scheme"]["seed"] != secret);
  Json game = top_row_game("O");
  game["result"] = "X";
  CHECK(worker.ask({{"type", "report_games"}, {"job", worker.job()["job"]}, {"games", Json::array({game})}})["field"] ==
        "games");
}

TEST_CASE("in the finals a worker plays as the member's bot, and neither can stand in for the other") {
  Course course({"Ida"});
  course.hand_in("Ida", "80");
  MockWorker worker(course.hub);
  worker.work();
  course.order("create_tournament", {{"tournament", "F"}, {"format", "swiss"}});
  CHECK(course.about("seat_hand_ins", {{"tournament", "F"}})["type"] == "done");
  const Json ticket{{"seat_ticket", worker.job()["seat_ticket"]}};
  Client& seat = course.hub.join("", ticket);
  CHECK(seat.next()["name"] == "Ida (bot)");
  CHECK(seat.token.empty());
  CHECK(seat.ask({{"type", "load_code"}})["code"] == "forbidden");
  CHECK(seat.ask({{"type", "play"}})["cause"] == "only_for_its_seat");
  CHECK(seat.ask({{"type", "enter"}, {"tournament", "F"}})["type"] == "entered");
  CHECK(course.hello({{"code", course.code_of("Ida")}, {"as_bot", true}})["cause"] == "name_in_finals");

  course.order("delete_tournament", {{"tournament", "F"}});
  CHECK(worker.job()["withdrawn"] == true);
  CHECK(seat.closed);
  CHECK(course.hello(ticket)["code"] == "signed_out");
}

TEST_CASE("a seat in the finals waits for a bot that is playing elsewhere, and goes to a newer version") {
  Course course({"Ida"});
  course.hand_in("Ida", "80");
  MockWorker worker(course.hub);
  worker.work();
  Client& own = course.hub.join("", {{"code", course.code_of("Ida")}, {"as_bot", true}});
  own.next();
  course.order("create_tournament", {{"tournament", "Cup"}, {"format", "swiss"}});
  REQUIRE(own.ask({{"type", "enter"}, {"tournament", "Cup"}})["type"] == "entered");
  course.about("seat_hand_ins");
  const Json ticket{{"seat_ticket", worker.job()["seat_ticket"]}};
  CHECK(course.hello(ticket)["cause"] == "in_a_tournament");
  CHECK(!own.closed);

  course.order("end_tournament", {{"tournament", "Cup"}});
  Client& seat = course.hub.join("", ticket);
  CHECK(seat.next()["name"] == "Ida (bot)");
  course.hand_in("Ida", "90");
  CHECK(!seat.closed);
  worker.jobs().erase(worker.jobs().begin());  // The seat's job goes on, and the marking is answered.
  worker.mark(90);
  CHECK(seat.closed);
}

TEST_CASE("a version that no worker can run is not waited for once a newer one is marked") {
  Course course({"Ida"});
  course.hand_in("Ida", "import maths");
  MockWorker worker(course.hub);
  worker.give_up("It needs maths.");
  CHECK(course.about("assignment_results")["waiting"] == 1);
  course.hand_in("Ida", "80");
  worker.work();
  CHECK(course.about("assignment_results")["waiting"] == 0);
}

TEST_CASE("a pupil who is moved brings their marks to the other class's report") {
  Course course({"Ida", "Omar"});
  course.order("create_class", {{"class", "8a"}, {"names", {"Tess"}}});
  course.hand_in("Ida", "80");
  MockWorker(course.hub).work();
  course.order("move_member", {{"player", "Ida"}, {"to", "8a"}});
  Json report = course.order("class_report", {{"class", "8a"}});
  CHECK(report["assignments"] == Json::array({"A in 7b"}));
  CHECK(report["pupils"][0]["marks"] == Json::array({nullptr}));
  CHECK(report["pupils"][1]["marks"] == Json::array({80}));
}

TEST_CASE("finals are made when they are first asked for, and again once they are over") {
  Course course({"Ida"});
  CHECK(course.about("seat_hand_ins")["cause"] == "too_few_entrants");
  course.hand_in("Ida", "80");
  MockWorker worker(course.hub);
  worker.work();
  const auto finals_after = [&](const Json& fields) {
    CHECK(course.about("seat_hand_ins", fields)["type"] == "done");
    return course.about("assignment_results")["finals"];
  };
  CHECK(finals_after(Json::object()) == "A finals");
  CHECK(finals_after(Json::object()) == "A finals");
  course.order("end_tournament", {{"tournament", "A finals"}});
  CHECK(course.about("seat_hand_ins", {{"tournament", "A finals"}})["cause"] == "tournament_exists");
  CHECK(finals_after(Json::object()) == "A finals 2");
  CHECK(finals_after({{"tournament", "Cup"}}) == "Cup");
}

TEST_CASE("the finals of an assignment with the longest name have a name that fits") {
  Course course({"Ida"});
  std::string name;
  for (std::size_t count = 0; count < limits::name_characters; ++count) name += "é";
  course.order("create_assignment", {{"assignment", name}});
  course.as("Ida", "hand_in", {{"assignment", name}, {"file", "bot.py"}, {"data", to_base64("80")}});
  MockWorker(course.hub).work();
  CHECK(course.about("seat_hand_ins", {{"assignment", name}})["type"] == "done");
  const std::string shortened = name.substr(std::string("é").size() * std::string(" finals").size());
  CHECK(course.about("assignment_results", {{"assignment", name}})["finals"] == shortened + " finals");
}

}  // namespace ttt::test
