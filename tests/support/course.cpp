#include "tests/support/course.hpp"

#include "common/protocol/base64.hpp"

namespace ttt::test {

Json marks_report(int mark, const std::string& status) {
  return {{"status", status}, {"mark", mark},         {"parts", Json::object()}, {"scores", Json::object()},
          {"faults", 0},      {"language", "Python"}, {"program", "bot.py"},     {"protocol", "function"},
          {"note", ""}};
}

Json top_row_game(const std::string& first_is) {
  return {{"first_is", first_is},
          {"result", "O"},
          {"reason", "line"},
          {"opening", 0},
          {"moves", Json::parse("[[0,0],[1,0],[0,1],[1,1],[0,2]]")}};
}

MockWorker::MockWorker(TestHub& hub, int slots) : client(hub.connect()) {
  REQUIRE(ask({{"type", "worker_hello"},
               {"worker_key", TestHub::worker_key},
               {"version", TTT_VERSION},
               {"name", "mock"},
               {"sandbox", "none"},
               {"slots", slots}}) == Json{{"type", "done"}});
}

std::map<int, Json>& MockWorker::jobs() {
  for (Json event = client.next(); !event.is_null(); event = client.next()) {
    if (event["type"] == "job") jobs_[event["job"]] = event;
    if (event["type"] == "job_withdrawn") jobs_.at(event["job"])["withdrawn"] = true;
  }
  return jobs_;
}

Json MockWorker::job() {
  REQUIRE(!jobs().empty());
  return jobs_.begin()->second;
}

Json MockWorker::ask(const Json& request) {
  jobs();
  return client.ask(request);
}

Json MockWorker::answer(Json report) {
  report["job"] = job()["job"];
  jobs_.erase(jobs_.begin());
  return ask(report);
}

Json MockWorker::mark(int mark, const std::string& status) {
  return answer({{"type", "report_marks"},
                 {"data", to_base64("<p>The page for " + std::to_string(mark))},
                 {"fingerprint", ""},
                 {"marks", marks_report(mark, status)}});
}

Json MockWorker::give_up(const std::string& why) { return answer({{"type", "give_up_job"}, {"why", why}}); }

int MockWorker::mark_in_file(const Json& player) {
  if (!player.contains("hand_in")) return -1;
  Json file = ask({{"type", "job_file"}, {"job", job()["job"]}, {"hand_in", player["hand_in"]}});
  return std::stoi(from_base64(file["data"].get<std::string>()).value());
}

int MockWorker::work() {
  int pairings = 0;
  while (!jobs().empty()) {
    Json next = job();
    if (next.contains("withdrawn")) {
      give_up("stopped");
    } else if (next["kind"] == "mark") {
      const int earned = mark_in_file(next["players"][0]);
      REQUIRE(mark(earned, earned > 0 ? "ok" : "failed")["type"] == "done");
    } else {
      const Json game = top_row_game(mark_in_file(next["players"][0]) > mark_in_file(next["players"][1]) ? "O" : "X");
      REQUIRE(answer({{"type", "report_games"}, {"games", Json::array({game, game})}})["type"] == "done");
      ++pairings;
    }
  }
  return pairings;
}

Course::Course(const std::vector<std::string>& names, const std::string& data) : School(names, data) {
  REQUIRE(about("create_assignment", {{"text", "Win."}})["type"] == "assignment");
}

Json Course::about(const std::string& type, Json more) {
  more.emplace("assignment", "A");
  return order(type, std::move(more));
}

Json Course::as(const std::string& name, const std::string& type, Json more) {
  more["type"] = type;
  more.emplace("assignment", "A");
  Client& pupil = sign_in(name, as_guest);
  Json answer = pupil.ask(more);
  pupil.drop();
  return answer;
}

Json Course::hand_in(const std::string& name, const std::string& text) {
  return as(name, "hand_in", {{"file", "bot.py"}, {"data", to_base64(text)}});
}

Json Course::entry_of(const std::string& name) {
  Json results = about("assignment_results");
  for (const Json& entry : results["entries"]) {
    if (entry["name"] == name) return entry;
  }
  return nullptr;
}

}  // namespace ttt::test
