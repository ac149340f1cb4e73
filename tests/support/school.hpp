// A class called "7b" on a TestHub, with its teacher.
#pragma once

#include "tests/support/test_hub.hpp"

namespace ttt::test {

struct School {
  explicit School(const std::vector<std::string>& names, const std::string& data = ":memory:");

  /// A request about 7b, unless `more` names another class.
  Json order(const std::string& type, Json more = Json::object());
  std::string code_of(const std::string& name, const std::string& class_name = "7b");

  /// The welcome is first in its inbox.
  Client& sign_in(const std::string& name, Json more = Json::object());
  Json hello(Json fields);

  /// Creates a tournament of one game a pairing for 7b, enters the pupils and starts it.
  void start(const std::string& tournament, const std::vector<Client*>& pupils, Json more = Json::object());

  /// Null for someone who is not on it.
  Json line_on_ladder(const std::string& name, Json more = Json::object());
  void restart();

  TestHub hub;
  Client* teacher = nullptr;
};

/// A casual game, which the second resigns once both have moved.
void beat(Client& winner, Client& loser, Json terms = Json::object());
/// Each takes the first free cell, so that the game can be rated.
void both_move(Client& one, Client& another);
void resign(Client& loser);

}  // namespace ttt::test
