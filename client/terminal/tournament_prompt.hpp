// The part of the PlayMachine that helps a player into a tournament. Enter joins the class's tournament, and a number
// picks the player's name from a roster.
#pragma once

#include "client/terminal/play_context.hpp"

namespace ttt::client {

/// The newest of a class's tournaments that takes entries.
std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments);

class TournamentPrompt {
 public:
  explicit TournamentPrompt(PlayContext& context) : context_(context) {}

  /// Returns whether the offer is a new one. `entered` is the tournament that the player is in.
  bool offer(const std::vector<message::TournamentHeading>& tournaments, const std::optional<std::string>& entered);
  void ask_for_name(const std::string& tournament, std::vector<std::string> not_joined);
  void on(const message::Entered& entered);

  /// Says what can be typed, if anything.
  void show() const;

  /// The request that a typed line stands for, if it answers the prompt.
  std::optional<request::Enter> answer(std::string_view line) const;
  bool asks_for_name() const { return !names_.empty(); }

 private:
  PlayContext& context_;
  std::optional<std::string> tournament_;
  std::vector<std::string> names_;
  bool is_entered_ = false;
};

}  // namespace ttt::client
