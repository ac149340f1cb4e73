#include "tests/sim/actor.hpp"

namespace ttt::test {

std::string Actor::greet() {
  unanswered_.clear();
  hello_id_ = last_id_ + 1;
  return line({{"type", "hello"},
               {"name", name_},
               {"token", token_},
               {"admin_key", "key"},
               {"code", card_ ? card_() : Json()}});
}

std::string Actor::act() { return line(choose()); }

std::string Actor::flood() {
  constexpr std::array types{"list",    "standings", "results", "tournaments", "replay",
                             "analyse", "watch",     "enter",   "leave"};
  std::string lines;
  for (int count = 0; count < 12 && unanswered_.size() < 60; ++count) {
    Json request{{"type", types.at(static_cast<std::size_t>(dice_.below(types.size())))}, {"game", dice_.below(20)}};
    if (!dice_.one_in(3)) request["tournament"] = "t" + std::to_string(dice_.below(3));
    lines += line(request);
  }
  return lines;
}

std::string Actor::line(Json request) {
  request["id"] = unanswered_.emplace_back(++last_id_);
  if (request["type"] == "replay" && !state_.is_null() && request["game"] == state_["game"] &&
      !Ledger::may_have_take_backs(state_["game"]))
    replays_[last_id_] = state_;
  if (request["type"] == "play_again" || request["type"] == "readmit_player") ledger_.note_replay();
  if (request["type"] == "delete_tournament") ledger_.sent_deletion(request["tournament"]);
  return request.dump() + '\n';
}

Json Actor::terms() {
  Json terms{{"rows", 3 + dice_.below(2)}, {"games", dice_.one_in(2) ? 1 : 3}};
  if (dice_.one_in(6)) terms.update({{"variant", "gravity"}, {"rows", 3}, {"cols", 3}});
  if (dice_.one_in(16)) terms.update({{"variant", "ultimate"}, {"rows", 9}, {"cols", 9}});
  if (dice_.one_in(4)) terms["clock"] = {{"move_ms", 3000}};
  if (dice_.one_in(4)) terms["clock"] = {{"initial_ms", 8000}, {"increment_ms", 100}};
  if (dice_.one_in(4)) terms["openings"] = 1 + dice_.below(2);
  return terms;
}

// Everyone is a teacher here, and mostly asks for what moves a tournament on.
Json Actor::about_a_tournament() {
  constexpr std::array types{"create_tournament",
                             "enter",
                             "enter",
                             "enter",
                             "start_tournament",
                             "resume_tournament",
                             "watch",
                             "leave",
                             "pause_tournament",
                             "add_bot",
                             "play_again",
                             "correct_result",
                             "remove_player",
                             "readmit_player",
                             "end_tournament"};
  Json request = terms();
  request.update({{"type", types.at(static_cast<std::size_t>(dice_.below(dice_.one_in(6) ? types.size() : 7)))},
                  {"tournament", "t" + std::to_string(tournament_)},
                  {"format", word(static_cast<Format>(dice_.below(4)))},
                  {"games", 1 + dice_.below(2)},
                  {"minutes", 0.5},
                  {"break_ms", dice_.below(2) * 500},
                  {"pace_ms", dice_.one_in(2) ? 400 : 0},
                  {"bot", "random"},
                  {"pairing", 1 + dice_.below(3)},
                  {"number", 1},
                  {"result", "tie"},
                  {"player", name_}});
  if (card_ && dice_.one_in(2)) request["class"] = "c0";
  // Any so far may be deleted, whether it is over or not.
  if (dice_.one_in(200)) {
    request["type"] = "delete_tournament";
    request["tournament"] = "t" + std::to_string(dice_.below(static_cast<std::size_t>(tournament_) + 1));
  }
  return request;
}

Json Actor::interrupt_own_tournament() {
  constexpr std::array types{"pause_tournament", "pause_tournament", "resume_tournament", "remove_player"};
  Json request{{"type", types.at(static_cast<std::size_t>(dice_.below(types.size())))},
               {"tournament", state_["tournament"]},
               {"player", name_}};
  if (request["type"] == "remove_player") removed_from_ = state_["tournament"];
  return request;
}

Json Actor::about_a_class() {
  constexpr std::array types{"ladder",        "ladder",      "ratings",     "class_report", "new_code",
                             "rename_player", "add_members", "move_member", "move_member",  "remove_member"};
  const std::size_t choices = is_restless_ ? types.size() - (dice_.one_in(4) ? 0 : 1) : types.size() - 3;
  const bool from_the_first = !dice_.one_in(4);
  return {{"type", types.at(static_cast<std::size_t>(dice_.below(choices)))},
          {"class", from_the_first ? "c0" : "c1"},
          {"to", from_the_first ? "c1" : "c0"},
          {"rows", 3 + dice_.below(2)},
          {"player", name_},
          {"name", name_.substr(0, 2) + '-' + std::to_string(dice_.below(3))},
          {"names", {"new"}}};
}

Json Actor::about_a_friend() {
  constexpr std::array types{"challenge", "challenge", "accept", "accept", "decline", "join", "lobby", "rematch"};
  Json request = terms();
  const char* type = types.at(static_cast<std::size_t>(dice_.below(types.size())));
  if (std::string_view(type) != "challenge") request = Json::object();
  request.update({{"type", type}, {"player", friend_}, {"game", state_.is_null() ? Json() : state_["game"]}});
  return request;
}

Json Actor::about_an_offer() {
  constexpr std::array types{"offer", "offer", "offer", "decline", "hint"};
  const bool take_back = Ledger::may_have_take_backs(state_["game"]);
  return {{"type", types.at(static_cast<std::size_t>(dice_.below(types.size())))},
          {"what", take_back ? "takeback" : "draw"},
          {"game", state_["game"]},
          {"player", state_["players"][state_["you"] == "O" ? "X" : "O"]}};
}

Json Actor::choose() {
  const std::string room = dice_.one_in(2) ? "a" : "b";
  const bool playing = !state_.is_null() && state_["result"].is_null();
  if (!state_.is_null() && dice_.one_in(25)) return {{"type", "replay"}, {"game", state_["game"]}};
  if (!removed_from_.is_null() && dice_.one_in(3))
    return {{"type", "readmit_player"}, {"tournament", std::exchange(removed_from_, {})}, {"player", name_}};
  if (playing && state_.contains("tournament") && dice_.one_in(30)) return interrupt_own_tournament();
  if (playing && dice_.one_in(10)) return about_an_offer();
  if (!playing && !likes_tournaments_ && dice_.one_in(3)) return about_a_friend();
  if (playing && !dice_.one_in(12)) {
    if (!state_["your_turn"]) return {{"type", "ping"}};
    Json move{{"type", "move"},
              {"game", state_["game"]},
              {"ply", state_["ply"]},
              {"row", dice_.below(4)},
              {"col", dice_.below(3)}};
    const bool is_legal = state_.contains("legal") && !dice_.one_in(8);
    if (is_legal) {
      const Json& cell = state_["legal"][static_cast<std::size_t>(dice_.below(state_["legal"].size()))];
      move.update({{"row", cell[0]}, {"col", cell[1]}});
    }
    ledger_.sent_move(move);
    if (is_legal && state_["variant"] == "gravity" && dice_.one_in(2)) move.erase("row");
    return move;
  }
  if (card_ && dice_.one_in(10)) return about_a_class();
  if (likes_tournaments_ && !dice_.one_in(8)) return about_a_tournament();
  switch (dice_.below(12)) {
    case 0:
      return {{"type", "resign"},
              {"game", playing ? state_["game"] : Json()},
              {"reason", dice_.one_in(2) ? Json("crash") : Json()}};
    case 1: return {{"type", "leave"}};
    case 2: return {{"type", "watch"}, {"room", room}};
    case 3: return {{"type", "watch"}, {"game", dice_.below(20)}};
    case 4:
      if (dice_.one_in(2)) return {{"type", "list"}, {"player", name_}, {"limit", 2}};
      if (dice_.one_in(3)) return {{"type", "evaluate"}, {"moves", {{1, dice_.below(4)}}}};
      return {{"type", dice_.one_in(2) ? "totals" : "whereabouts"}, {"player", friend_}};
    case 5:
    case 6: return {{"type", "rematch"}};
    case 7:
      if (dice_.one_in(3))
        return {{"type", "play"}, {"bot", "random"}, {"moves", {{1, 1}, {0, dice_.below(4)}, {2, 2}}}};
      return {{"type", "play"}, {"bot", "random"}, {"games", 2}, {"openings", dice_.below(2)}};
    case 8: return {{"type", "play"}, {"room", room}};
    default: break;
  }
  Json play = terms();
  play.update({{"type", "play"}, {"room", room}});
  return play;
}

void Actor::hear(const Json& message) {
  if (message.contains("id")) {
    insist(!unanswered_.empty() && message["id"] == unanswered_.front(), "an answer out of order: " + message.dump());
    if (const auto told = replays_.extract(unanswered_.front()); told && message.value("code", "") != "hello_first") {
      insist(message["type"] == "record" ? message["ply"] >= told.mapped()["ply"]
                                         : ledger_.may_be_deleted(told.mapped()["game"]),
             "history is behind what was told: " + message.dump());
    }
    unanswered_.pop_front();
    ++answers_;
  }
  if (message["type"] == "welcome") {
    // A new code ends a member's token.
    insist(card_ || token_.is_null() || token_ == message["token"], "a token that was told is lost");
    name_ = message["name"];
    token_ = message["token"];
    state_ = nullptr;
  } else if (message["type"] == "renamed") {
    name_ = message["name"];
  } else if (message["type"] == "challenged") {
    friend_ = message["from"];
  } else if (message["type"] == "lobby") {
    const Json& people = message["people"];
    friend_ = people[static_cast<std::size_t>(dice_.below(people.size()))]["name"];
  } else if (message["type"] == "state") {
    ledger_.told(message);
    if (!message["you"].is_null()) state_ = message;
  } else if (message["type"] == "tournament_over" || message.value("message", "") == "That tournament is over.") {
    tournament_ = std::max(tournament_, message.contains("tournament")
                                            ? std::stoi(message["tournament"].get<std::string>().substr(1))
                                            : tournament_) +
                  1;
  } else if (message.value("code", "") == "name_taken" && message["id"] == hello_id_) {
    insist(card_ || token_.is_null(), "the right token was refused");
    name_ += '+';  // Its first welcome was lost on the way, so the name is held by a token that nobody has.
  }
}

}  // namespace ttt::test
