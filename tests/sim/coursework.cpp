#include "tests/sim/coursework.hpp"

#include "common/protocol/base64.hpp"
#include "tests/support/course.hpp"

namespace ttt::test {
namespace {

/// A simulated hand-in is a number, and this is the mark that it deserves.
int mark_for(const std::string& file) { return std::stoi(file) % 101; }

constexpr int games_a_pairing = 2;

}  // namespace

std::string CourseworkActor::line(Json request) {
  request["id"] = ++last_id_;
  unanswered_ = request;
  return request.dump() + '\n';
}

std::string CourseworkActor::greet() { return line(greeting()); }

std::string CourseworkActor::act() {
  const Json request = unanswered_.is_null() ? choose() : Json();
  return request.is_null() ? "" : line(request);
}

void CourseworkActor::hear(const Json& message) {
  note(message.contains("id") ? std::exchange(unanswered_, Json()) : Json(), message);
}

void Promises::check_against(server::CourseworkStorage& storage) const {
  for (const server::AssignmentId id : storage.assignments()) {
    std::map<std::pair<server::PlayerId, int>, std::string> stored;
    for (const server::HandInRecord& each : storage.hand_ins(id)) {
      const std::string file = stored[{each.player, each.version}] = storage.file(each.id).value();
      insist(each.needs_marking || each.mark == mark_for(file), "a hand-in has the wrong mark");
    }
    for (const auto& [player, told] : work) {
      for (const auto& [version, file] : told.hand_ins)
        insist(stored[{player, version}] == file, "a hand-in that was told is lost");
      const auto draft = storage.draft({player, id}, told.draft.first);
      insist(told.draft.first == 0 || (draft && draft->text == told.draft.second), "a draft that was told is lost");
    }
    for (const auto& [pair, counts] : storage.league_results(id))
      insist(counts.wins + counts.ties + counts.losses == games_a_pairing, "a pairing is counted twice");
  }
}

Json SimulatedPupil::greeting() { return {{"type", "hello"}, {"guest", true}, {"code", card_()}}; }

Json SimulatedPupil::choose() {
  const std::string text = std::to_string(dice_.below(1'000'000));
  if (dice_.one_in(8)) return {{"type", "hand_in"}, {"assignment", "A"}, {"file", "f.py"}, {"data", to_base64(text)}};
  if (dice_.one_in(3)) return {{"type", dice_.one_in(2) ? "load_code" : "league"}, {"assignment", "A"}};
  return {
      {"type", "save_code"}, {"assignment", "A"}, {"language", "python"}, {"text", text}, {"based_on", version_seen_}};
}

void SimulatedPupil::note(const Json& request, const Json& message) {
  if (request.is_null()) return;
  Promises::Work& own = promises_.work[id_];
  if (message["type"] == "code") version_seen_ = message["version"];
  if (message["type"] == "saved") {
    version_seen_ = message["version"];
    insist(version_seen_ == request["based_on"].get<int>() + 1, "a save overwrote one that its tab had not seen");
    own.draft = std::max(own.draft, {version_seen_, request["text"]});
  }
  if (message["type"] == "receipt") {
    const std::string file = from_base64(request["data"].get<std::string>()).value();
    insist(own.hand_ins.try_emplace(message["version"], file).first->second == file, "a version was used twice");
    ++promises_.hand_ins;
  }
  if (message["type"] == "league") {
    int games = 0;
    for (const Json& each : message["standings"]) games += each["wins"].get<int>();
    const int played = message["pairings"].get<int>() - message["pairings_left"].get<int>();
    insist(games == games_a_pairing * played, "the league's table does not add up: " + message.dump());
  }
}

Json SimulatedWorker::greeting() {
  promises_.lost_jobs += std::exchange(jobs_, {}).size();
  return {{"type", "worker_hello"}, {"worker_key", key}, {"version", TTT_VERSION},
          {"name", "worker"},       {"sandbox", "none"}, {"slots", 2}};
}

// It goes on with a job that has been withdrawn, as a real worker does whose report is already on its way.
Json SimulatedWorker::choose() {
  if (jobs_.empty()) return nullptr;
  const auto& [id, job] = *std::next(jobs_.begin(), dice_.below(jobs_.size()));
  if (!is_reliable_ && dice_.one_in(20)) return {{"type", "give_up_job"}, {"job", id}, {"why", "It cannot."}};
  if (job["kind"] == "pairing") {
    const Json games = Json::array({top_row_game("O"), top_row_game(dice_.one_in(2) ? "O" : "X")});
    return {{"type", "report_games"}, {"job", id}, {"games", games}};
  }
  if (!job.contains("file")) return {{"type", "job_file"}, {"job", id}, {"hand_in", job["players"][0]["hand_in"]}};
  const int mark = mark_for(job["file"]);
  return {{"type", "report_marks"},
          {"job", id},
          {"data", to_base64("page")},
          {"fingerprint", ""},
          {"marks", marks_report(mark, mark < 20 ? "failed" : "ok")}};
}

void SimulatedWorker::note(const Json& request, const Json& message) {
  if (message["type"] == "job") jobs_[message["job"]] = message;
  if (!request.contains("job")) return;
  insist(message["type"] != "error", "a worker was refused: " + message.dump());
  if (message["type"] == "hand_in_file") {
    jobs_.at(request["job"])["file"] = from_base64(message["data"].get<std::string>()).value();
    return;
  }
  jobs_.erase(request["job"].get<int>());
  if (request["type"] == "report_games") ++promises_.pairings;
}

}  // namespace ttt::test
