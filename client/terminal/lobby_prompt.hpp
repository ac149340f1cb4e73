// The part of the PlayMachine that lists the other players, each with a number to type, and keeps their challenges.
#pragma once

#include "client/terminal/input_line.hpp"
#include "client/terminal/play_context.hpp"

namespace ttt::client {

class LobbyPrompt {
 public:
  explicit LobbyPrompt(PlayContext& context) : context_(context) {}

  void ask_who_is_here();
  /// Says who is waiting, if that has changed. After `ask_who_is_here`, it lists everyone.
  void show(message::Lobby lobby);
  void add(const message::Challenged& challenge);
  void remove(const message::ChallengeWithdrawn& withdrawn);
  void clear();
  bool has_challenge(const std::string& from, const Terms& terms) const;

  /// A number alone joins the player who has it if they are waiting, and otherwise challenges them.
  std::optional<VerbCommand> meaning_of_number(std::string_view line) const;

  /// The request for any verb but `board`. If there can be none, it tells the player why.
  std::optional<Request> request_for(const VerbCommand& command, const request::Play& own);

 private:
  std::string numbered(const std::string& name);
  std::string name_meant(const std::string& typed) const;
  const message::Waiter* waiter_named(const std::string& name) const;
  std::optional<Request> answer_challenge(Verb verb, const std::string& name);

  PlayContext& context_;
  /// A name keeps its number, so a number picks the right player even if the list has just changed.
  std::vector<std::string> numbered_names_;
  std::vector<message::Waiter> waiting_;
  std::vector<std::string> waiting_shown_;
  std::vector<message::Challenged> challenges_;
  bool lists_everyone_ = false;
};

}  // namespace ttt::client
