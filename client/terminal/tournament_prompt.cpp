#include "client/terminal/tournament_prompt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "client/terminal/input_line.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments) {
  const auto found = std::ranges::find_if(tournaments, [](const message::TournamentHeading& each) {
    return each.status == Status::open || each.format == Format::swiss || each.format == Format::arena;
  });
  return found != tournaments.end() ? std::optional(found->tournament) : std::nullopt;
}

bool TournamentPrompt::offer(const std::vector<message::TournamentHeading>& tournaments,
                             const std::optional<std::string>& entered) {
  if (asks_for_name()) return false;
  is_entered_ = entered.has_value();
  auto newest = tournament_to_offer(tournaments);
  if (newest == entered) newest.reset();
  return std::exchange(tournament_, newest) != newest && newest;
}

void TournamentPrompt::ask_for_name(const std::string& tournament, std::vector<std::string> not_joined) {
  tournament_ = tournament;
  names_ = std::move(not_joined);
  show();
}

void TournamentPrompt::on(const message::Entered& entered) {
  if (!asks_for_name() && tournament_ != entered.tournament) return;
  tournament_.reset();
  names_.clear();
}

void TournamentPrompt::show() const {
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

std::optional<request::Enter> TournamentPrompt::answer(std::string_view line) const {
  if (!tournament_) return std::nullopt;
  if (!asks_for_name() && trimmed(line).empty()) return request::Enter{{*tournament_}};
  if (const auto index = parse_choice(line, names_.size())) return request::Enter{{*tournament_}, names_[*index]};
  return std::nullopt;
}

}  // namespace ttt::client
