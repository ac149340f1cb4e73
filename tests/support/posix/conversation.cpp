#include "tests/support/posix/conversation.hpp"

#include <set>
#include <sstream>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

/// Such as "…Ada", for a token or a code that the server chooses.
bool is_stand_in(const Json& value) { return value.is_string() && value.get<std::string>().starts_with("…"); }

/// `actual`, with what is allowed to differ from `written` made the same.
Json aligned(Json actual, const Json& written, Match match) {
  static const std::set<std::string> varying{"token",    "time_ms",    "started_at", "move_times_ms",
                                             "grace_ms", "next_in_ms", "ends_in_ms", "ended_at"};
  if (actual.is_array() && written.is_array() && actual.size() == written.size()) {
    for (std::size_t i = 0; i < actual.size(); ++i) actual[i] = aligned(actual[i], written[i], match);
  }
  if (!actual.is_object() || !written.is_object()) return actual;
  Json result = Json::object();
  for (const auto& [key, value] : actual.items()) {
    const bool reworded = key == "message" && match == Match::allowing_additions;
    if (written.contains(key)) {
      result[key] = varying.contains(key) || reworded || is_stand_in(written[key])
                        ? written[key]
                        : aligned(value, written[key], match);
    } else if (match == Match::exactly) {
      result[key] = value;
    }
  }
  return result;
}

Words steps_of(const std::string& text) {
  Words steps;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(' ')) {
      steps.back() += line;
    } else if (!line.empty()) {
      steps.push_back(line);
    }
  }
  return steps;
}

}  // namespace

void replay_conversation(const std::string& text, Match match) {
  const RealServer server({"--admin-key", "KEY", "--no-worker"});
  std::map<std::string, Peer> peers;
  std::map<std::string, std::string> secrets{{"…version", TTT_VERSION}};
  for (const std::string& step : steps_of(text)) {
    INFO(step);
    const auto sign = step.find_first_of("<> ");
    Peer& peer = peers.try_emplace(step.substr(0, sign), server.port).first->second;
    if (step[sign] == ' ') {
      peer.close_sending_half();
      peer.read_to_end();
      peers.erase(step.substr(0, sign));
      continue;
    }
    Json written = Json::parse(step.substr(sign + 1));
    if (step[sign] == '>') {
      for (Json& value : written) {
        if (is_stand_in(value)) value = secrets.at(value);
      }
      peer.send(written);
      continue;
    }
    Json actual = match == Match::exactly ? peer.next() : peer.next(written["type"].get<std::string>());
    REQUIRE(aligned(actual, written, match) == written);
    const Json leaves = written.flatten();
    for (const auto& [path, value] : leaves.items()) {
      if (is_stand_in(value)) secrets[value] = actual.at(Json::json_pointer(path));
    }
  }
}

}  // namespace ttt::test
