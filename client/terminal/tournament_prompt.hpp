// The ways into a tournament from the keyboard: one press for the class's own, or a number to pick a name on its list.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

/// The newest of a class's tournaments that takes entries.
std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments);

class EntryPrompt {
 public:
  explicit EntryPrompt(View& view) : view_(view) {}

  /// Returns whether the offer is a new one. `entered` is the tournament that the player is in.
  bool offer(const std::vector<message::TournamentHeading>& tournaments, const std::optional<std::string>& entered);
  void ask_for_name(const std::string& tournament, std::vector<std::string> not_joined);
  void close();

  /// Says what can be typed, if anything.
  void show() const;

  /// The request that a typed line stands for, if it answers the prompt.
  std::optional<request::Enter> answer(std::string_view line) const;
  bool is_for(const std::string& tournament) const { return tournament_ == tournament; }
  bool asks_for_name() const { return !names_.empty(); }

 private:
  View& view_;
  std::optional<std::string> tournament_;
  std::vector<std::string> names_;
  bool is_entered_ = false;
};

}  // namespace ttt::client
