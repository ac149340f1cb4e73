// The lobby at the keyboard: who is here and who waits, each with a number to type, and the challenges that have come.
#pragma once

#include "client/terminal/input_line.hpp"
#include "client/terminal/view.hpp"

namespace ttt::client {

class LobbyPrompt {
 public:
  explicit LobbyPrompt(View& view) : view_(view) {}

  /// Says who waits, if that has changed. With `in_full`, it says who is here too.
  void show(message::Lobby lobby, const std::string& own_name, bool in_full);
  void add(const message::Challenged& challenge);
  void remove(const message::ChallengeWithdrawn& withdrawn);
  void clear();
  bool has_challenge(const std::string& from, const Terms& terms) const;

  /// A number alone joins whoever has it if they wait, and otherwise challenges them.
  std::optional<Phrase> meaning_of_number(std::string_view line) const;

  /// The request for `phrase`, which is not about the board. If there can be none, it says why.
  std::optional<Request> request_for(const Phrase& phrase, const request::Play& own);

 private:
  std::string numbered(const std::string& name);
  std::string name_meant(const std::string& typed) const;
  const message::Waiter* waiter_named(const std::string& name) const;
  std::optional<Request> answer_challenge(Verb verb, const std::string& name);

  View& view_;
  std::vector<std::string> numbered_names_;  ///< A name keeps its number, so a list that has just changed is safe.
  std::vector<message::Waiter> waiting_;
  std::vector<std::string> waiting_shown_;
  std::vector<message::Challenged> challenges_;
};

}  // namespace ttt::client
