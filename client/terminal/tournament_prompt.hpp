// The part of the PlayMachine that helps a player into a tournament. Enter joins the class's tournament, and a number
// picks the player's name from a roster.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "client/terminal/input_line.hpp"
#include "client/terminal/play_context.hpp"
#include "client/terminal/standings.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

class TournamentPrompt {
 public:
  explicit TournamentPrompt(PlayContext& context) : context_(context) {}

  /// Returns whether the offer is a new one. `entered` is the tournament that the player is in.
  bool offer(const std::vector<message::TournamentHeading>& tournaments, const std::optional<std::string>& entered) {
    if (asks_for_name()) return false;
    is_entered_ = entered.has_value();
    auto newest = tournament_to_offer(tournaments);
    if (newest == entered) newest.reset();
    return std::exchange(tournament_, newest) != newest && newest;
  }

  void ask_for_name(const std::string& tournament, std::vector<std::string> not_joined) {
    tournament_ = tournament;
    names_ = std::move(not_joined);
    show();
  }

  void on(const message::Entered& entered) {
    if (!asks_for_name() && tournament_ != entered.tournament) return;
    tournament_.reset();
    names_.clear();
  }

  /// Says what can be typed, if anything.
  void show() const {
    if (!tournament_) return;
    if (!asks_for_name()) {
      const char* to_press =
          is_entered_ ? "Press Enter to join it instead." : "Press Enter to join it, or type play for a casual game.";
      context_.say(fmt::format("Your class has a tournament, {}. {}", *tournament_,
                               context_.terminal.attended ? to_press : "Join it with --tournament."));
      return;
    }
    // The names go on one line, which the full-screen view folds, because a column of thirty would not fit.
    std::vector<std::string> choices;
    for (const std::string& name : names_) choices.push_back(fmt::format("[{}] {}", choices.size() + 1, name));
    context_.say("Not joined yet: " + joined(choices, "  "));
    context_.say("Type the number of your name, or quit.");
  }

  /// The request that a typed line stands for, if it answers the prompt.
  std::optional<request::Enter> answer(std::string_view line) const {
    if (!tournament_) return std::nullopt;
    if (!asks_for_name() && trimmed(line).empty()) return request::Enter{{*tournament_}};
    if (const auto index = parse_choice(line, names_.size())) return request::Enter{{*tournament_}, names_[*index]};
    return std::nullopt;
  }

  bool asks_for_name() const { return !names_.empty(); }

 private:
  PlayContext& context_;
  std::optional<std::string> tournament_;
  std::vector<std::string> names_;
  bool is_entered_ = false;
};

}  // namespace ttt::client
