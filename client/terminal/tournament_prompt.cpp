#include "client/terminal/tournament_prompt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/protocol/names.hpp"

namespace ttt::client {

std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments) {
  const auto found = std::ranges::find_if(tournaments, [](const message::TournamentHeading& each) {
    return each.status == Status::open || each.format == Format::swiss || each.format == Format::arena;
  });
  return found != tournaments.end() ? std::optional(found->tournament) : std::nullopt;
}

bool EntryPrompt::offer(const std::vector<message::TournamentHeading>& tournaments,
                        const std::optional<std::string>& entered) {
  if (asks_for_name()) return false;
  is_entered_ = entered.has_value();
  auto newest = tournament_to_offer(tournaments);
  if (newest == entered) newest.reset();
  return std::exchange(tournament_, newest) != newest && newest;
}

void EntryPrompt::ask_for_name(const std::string& tournament, std::vector<std::string> not_joined) {
  tournament_ = tournament;
  names_ = std::move(not_joined);
}

void EntryPrompt::close() {
  tournament_.reset();
  names_.clear();
}

void EntryPrompt::show() const {
  if (!tournament_) return;
  if (!asks_for_name()) {
    const char* to_press =
        is_entered_ ? "Press Enter to join it instead." : "Press Enter to join it, or type play for a casual game.";
    return view_.say(fmt::format("Your class has a tournament, {}. {}", *tournament_,
                                 view_.attended() ? to_press : "Join it with --tournament."));
  }
  // One line, which the full-screen view folds, since a column of thirty would not fit.
  std::vector<std::string> choices;
  choices.reserve(names_.size());
  for (const std::string& name : names_) choices.push_back(fmt::format("[{}] {}", choices.size() + 1, name));
  view_.say(fmt::format("Not joined yet: {}", fmt::join(choices, "  ")));
  view_.say("Type the number of your name, or quit.");
}

std::optional<request::Enter> EntryPrompt::answer(std::string_view line) const {
  if (!tournament_) return std::nullopt;
  line = trimmed(line);
  if (!asks_for_name()) return line.empty() ? std::optional(request::Enter{{*tournament_}}) : std::nullopt;
  std::size_t number = 0;
  const char* end = std::from_chars(line.data(), line.data() + line.size(), number).ptr;
  if (end != line.data() + line.size() || number < 1 || number > names_.size()) return std::nullopt;
  return request::Enter{{*tournament_}, names_[number - 1]};
}

}  // namespace ttt::client
