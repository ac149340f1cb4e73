// The part of the PlayMachine that lists the other players, each with a number to type, and keeps their challenges.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "client/terminal/input_line.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/play_context.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

class LobbyPrompt {
 public:
  explicit LobbyPrompt(PlayContext& context) : context_(context) {}

  void ask_who_is_here() {
    lists_everyone_ = true;
    context_.send(request::Lobby{});
  }

  /// Says who is waiting, if that has changed. After `ask_who_is_here`, it lists everyone.
  void show(message::Lobby lobby) {
    if (context_.state.turn) return;  // A game began before the answer came.
    const bool in_full = std::exchange(lists_everyone_, false);
    std::erase_if(lobby.waiting,
                  [&](const message::Waiter& waiter) { return waiter.name == context_.name || waiter.in_a_room; });
    waiting_ = std::move(lobby.waiting);
    std::vector<std::string> lines;
    for (const message::Waiter& waiter : waiting_) {
      if (lines.size() == most_waiters_shown) break;
      lines.push_back(fmt::format("{} is waiting to play {}.", numbered(waiter.name), phrases::terms(waiter.terms)));
    }
    if (std::exchange(waiting_shown_, lines) == lines && !in_full) return;
    if (in_full || !lines.empty()) context_.add(effect::StartPage{});
    for (const std::string& line : lines) context_.say(line);
    if (!lines.empty()) context_.say("Type a number to join that game.");
    if (!in_full) return;

    std::vector<std::string> people;
    for (const auto& [name, playing] : lobby.people) {
      if (name == context_.name || waiter_named(name) != nullptr || people.size() == most_people_shown) continue;
      people.push_back(playing ? name + " (playing)" : numbered(name));
    }
    if (people.empty() && lines.empty()) context_.say("Nobody else is here.");
    if (people.empty()) return;
    context_.say("Here: " + joined(people, "  "));
    context_.say("To challenge someone, type their number, or challenge and their name.");
  }

  void add(const message::Challenged& challenge) {
    challenges_.push_back(challenge);
    context_.say(fmt::format("{} challenges you to {}{}{}.", challenge.from, challenge.rematch ? "a rematch: " : "",
                             phrases::terms(challenge.terms), challenge.is_private ? ", in private" : ""));
  }

  /// Returns whether there was such a challenge.
  bool remove(const message::ChallengeWithdrawn& withdrawn) {
    if (std::erase_if(challenges_, [&](const auto& each) { return each.from == withdrawn.from; }) == 0) return false;
    context_.say(withdrawn.from + "'s challenge has ended.");
    return true;
  }

  void clear() {
    challenges_.clear();
    waiting_shown_.clear();
  }

  /// The challenge that `accept` would answer, or null.
  const message::Challenged* oldest_challenge() const { return challenges_.empty() ? nullptr : &challenges_.front(); }
  bool has_challenge(const std::string& from) const {
    return std::ranges::count(challenges_, from, &message::Challenged::from) > 0;
  }
  bool has_challenge(const std::string& from, const Terms& terms) const {
    return std::ranges::any_of(challenges_, [&](const auto& each) {
      return each.from == from && agrees(plain_unless_named(each.terms), terms);
    });
  }

  /// A number alone joins the player who has it if they are waiting, and otherwise challenges them.
  std::optional<VerbCommand> meaning_of_number(std::string_view line) const {
    const auto index = parse_choice(line, numbered_names_.size());
    if (!index) return std::nullopt;
    return VerbCommand{waiter_named(numbered_names_[*index]) != nullptr ? Verb::join : Verb::challenge,
                       std::string(trimmed(line))};
  }

  /// The request for any verb but `board` and `computer`. If there can be none, it tells the player why.
  std::optional<Request> request_for(const VerbCommand& command, const request::Play& own) {
    std::string name = name_meant(command.argument);
    if (command.verb == Verb::accept || command.verb == Verb::decline) return answer_challenge(command.verb, name);
    if (name.empty() && command.verb == Verb::join && waiting_.size() == 1) name = waiting_.front().name;
    if (name.empty()) {
      context_.say(fmt::format("Type {} and a name. lobby lists who is here.", word(command.verb)));
      return std::nullopt;
    }
    if (command.verb == Verb::challenge) {
      // A private room's name is the key to its games, so a challenge never gives it away.
      const auto room = own.is_private ? std::optional(context_.terminal.secret_room_name()) : std::nullopt;
      return request::Challenge{{name, own.terms}, room, own.is_private};
    }
    const message::Waiter* waiter = waiter_named(name);
    return request::Join{{name, waiter != nullptr ? waiter->terms : TermsFields{}}};
  }

 private:
  static constexpr std::size_t most_waiters_shown = 8;
  static constexpr std::size_t most_people_shown = 40;

  std::string numbered(const std::string& name) {
    const auto index = std::ranges::find(numbered_names_, name) - numbered_names_.begin();
    if (index == std::ssize(numbered_names_)) numbered_names_.push_back(name);
    return fmt::format("[{}] {}", index + 1, name);
  }

  std::string name_meant(const std::string& typed) const {
    if (const auto index = parse_choice(typed, numbered_names_.size())) return numbered_names_[*index];
    const auto known = std::ranges::find(numbered_names_, name_key(typed), name_key);
    return known != numbered_names_.end() ? *known : typed;
  }

  const message::Waiter* waiter_named(const std::string& name) const {
    const auto found =
        std::ranges::find_if(waiting_, [&](const auto& waiter) { return name_key(waiter.name) == name_key(name); });
    return found != waiting_.end() ? &*found : nullptr;
  }

  // With no name it answers the oldest challenge, and never one that arrived while the word was being typed.
  std::optional<Request> answer_challenge(Verb verb, const std::string& name) {
    const auto found = std::ranges::find_if(
        challenges_, [&](const auto& challenge) { return name.empty() || name_key(challenge.from) == name_key(name); });
    if (found == challenges_.end()) {
      context_.say("There is no such challenge.");
      return std::nullopt;
    }
    const message::Challenged challenge = std::move(*found);
    challenges_.erase(found);
    if (verb == Verb::accept) return request::Accept{{challenge.from, challenge.terms}};
    // Someone who has just been played may still offer a different game.
    const bool was_just_played = context_.state.result && challenge.from == context_.opponent();
    context_.say(was_just_played ? fmt::format("You declined {}.", phrases::terms(challenge.terms))
                                 : challenge.from + " cannot challenge you again for a while.");
    return request::Decline{challenge.from};
  }

  PlayContext& context_;
  /// A name keeps its number, so a number picks the right player even if the list has just changed.
  std::vector<std::string> numbered_names_;
  std::vector<message::Waiter> waiting_;
  std::vector<std::string> waiting_shown_;
  std::vector<message::Challenged> challenges_;
  bool lists_everyone_ = false;
};

}  // namespace ttt::client
