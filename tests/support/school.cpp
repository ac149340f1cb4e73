#include "tests/support/school.hpp"

namespace ttt::test {

School::School(const std::vector<std::string>& names, const std::string& data)
    : hub({.grace = std::chrono::seconds(60)}, data),
      teacher(&hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}})) {
  REQUIRE(order("create_class", {{"names", names}})["members"].size() == names.size());
}

Json School::order(const std::string& type, Json more) {
  more["type"] = type;
  more.emplace("class", "7b");
  Json answer = teacher->ask(more);
  hub.pass({});
  return answer;
}

std::string School::code_of(const std::string& name, const std::string& class_name) {
  Json shown = order("class", {{"class", class_name}});
  for (const Json& member : shown["members"]) {
    if (member["name"] == name) return member["code"];
  }
  throw std::runtime_error(name + " is not in " + shown.dump());
}

Client& School::sign_in(const std::string& name, Json more) {
  more["code"] = code_of(name);
  return hub.join("ignored", more);
}

Json School::hello(Json fields) {
  fields["type"] = "hello";
  return hub.connect().ask(fields);
}

void School::start(const std::string& tournament, const std::vector<Client*>& pupils, Json more) {
  more.update({{"tournament", tournament}, {"games", 1}, {"break_ms", 0}});
  more.emplace("format", "round_robin");
  REQUIRE(order("create_tournament", more)["class"] == "7b");
  for (Client* pupil : pupils)
    REQUIRE(pupil->ask({{"type", "enter"}, {"tournament", tournament}})["type"] == "entered");
  REQUIRE(order("start_tournament", {{"tournament", tournament}})["status"] == "running");
}

Json School::line_on_ladder(const std::string& name, Json more) {
  Json answer = order("ladder", std::move(more));
  REQUIRE(answer["type"] == "ladder");
  for (const Json& line : answer["ladder"]) {
    if (line["name"] == name) return line;
  }
  return nullptr;
}

void School::restart() {
  hub.restart();
  teacher = &hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
}

void resign(Client& loser) {
  REQUIRE(loser.ask({{"type", "resign"}, {"game", loser.state["game"]}})["reason"] == "resign");
}

void both_move(Client& one, Client& another) {
  for (int ply = 0; ply < 2; ++ply) {
    Client& mover = one.state["your_turn"] == true ? one : another;
    REQUIRE(mover.ask(first_free_move(mover.state))["type"] == "state");
  }
}

void beat(Client& winner, Client& loser, Json terms) {
  terms["type"] = "play";
  REQUIRE(winner.ask(terms) == Json{{"type", "waiting"}});
  REQUIRE(loser.ask(terms)["type"] == "state");
  both_move(winner, loser);
  resign(loser);
}

}  // namespace ttt::test
