#include "client/terminal/lobby_prompt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "client/session/name_key.hpp"
#include "client/terminal/phrases.hpp"

namespace ttt::client {
namespace {

constexpr std::size_t most_waiters_shown = 8;
constexpr std::size_t most_people_shown = 40;

}  // namespace

std::string LobbyPrompt::numbered(const std::string& name) {
  const auto index = std::ranges::find(numbered_names_, name) - numbered_names_.begin();
  if (index == std::ssize(numbered_names_)) numbered_names_.push_back(name);
  return fmt::format("[{}] {}", index + 1, name);
}

void LobbyPrompt::show(message::Lobby lobby, const std::string& own_name, bool in_full) {
  std::erase_if(lobby.waiting,
                [&](const message::Waiter& waiter) { return waiter.name == own_name || waiter.in_a_room; });
  waiting_ = std::move(lobby.waiting);
  std::vector<std::string> lines;
  for (const message::Waiter& waiter : waiting_) {
    if (lines.size() == most_waiters_shown) break;
    lines.push_back(fmt::format("{} is waiting to play {}.", numbered(waiter.name), phrases::terms(waiter.terms)));
  }
  if (std::exchange(waiting_shown_, lines) == lines && !in_full) return;
  if (in_full || !lines.empty()) view_.start_page();
  for (const std::string& line : lines) view_.say(line);
  if (!lines.empty()) view_.say("Type a number to join that game.");
  if (!in_full) return;

  std::vector<std::string> people;
  for (const auto& [name, playing] : lobby.people) {
    if (name == own_name || waiter_named(name) != nullptr || people.size() == most_people_shown) continue;
    people.push_back(playing ? name + " (playing)" : numbered(name));
  }
  if (people.empty() && lines.empty()) view_.say("Nobody else is here.");
  if (people.empty()) return;
  view_.say(fmt::format("Here: {}", fmt::join(people, "  ")));
  view_.say("To challenge someone, type their number, or challenge and their name.");
}

void LobbyPrompt::add(const message::Challenged& challenge) {
  challenges_.push_back(challenge);
  view_.say(fmt::format("{} challenges you to {}{}{}. Type accept or decline.", challenge.from,
                        challenge.rematch ? "a rematch: " : "", phrases::terms(challenge.terms),
                        challenge.is_private ? ", in private" : ""));
}

void LobbyPrompt::remove(const message::ChallengeWithdrawn& withdrawn) {
  if (std::erase_if(challenges_, [&](const auto& challenge) { return challenge.from == withdrawn.from; }) > 0)
    view_.say(withdrawn.from + "'s challenge has ended.");
}

void LobbyPrompt::clear() {
  challenges_.clear();
  waiting_shown_.clear();
}

bool LobbyPrompt::has_challenge(const std::string& from, const Terms& terms) const {
  return std::ranges::any_of(challenges_,
                             [&](const auto& each) { return each.from == from && agrees(each.terms, terms); });
}

std::string LobbyPrompt::name_meant(const std::string& typed) const {
  std::size_t number = 0;
  const char* end = std::from_chars(typed.data(), typed.data() + typed.size(), number).ptr;
  const bool is_listed = end == typed.data() + typed.size() && number >= 1 && number <= numbered_names_.size();
  if (is_listed) return numbered_names_[number - 1];
  const auto known = std::ranges::find(numbered_names_, name_key(typed), name_key);
  return known != numbered_names_.end() ? *known : typed;
}

const message::Waiter* LobbyPrompt::waiter_named(const std::string& name) const {
  const auto found =
      std::ranges::find_if(waiting_, [&](const auto& waiter) { return name_key(waiter.name) == name_key(name); });
  return found != waiting_.end() ? &*found : nullptr;
}

std::optional<Phrase> LobbyPrompt::meaning_of_number(std::string_view line) const {
  const std::string typed(trimmed(line));
  const std::string name = name_meant(typed);
  if (name == typed || typed.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  return Phrase{waiter_named(name) != nullptr ? Verb::join : Verb::challenge, typed};
}

std::optional<Request> LobbyPrompt::request_for(const Phrase& phrase, const request::Play& own) {
  std::string name = name_meant(phrase.object);
  if (phrase.verb == Verb::accept || phrase.verb == Verb::decline) return answer_challenge(phrase.verb, name);
  if (name.empty() && phrase.verb == Verb::join && waiting_.size() == 1) name = waiting_.front().name;
  if (name.empty()) {
    view_.say(fmt::format("Type {} and a name. lobby lists who is here.", word(phrase.verb)));
    return std::nullopt;
  }
  if (phrase.verb == Verb::challenge) {
    // A private room's name is the key to its games, so a challenge never gives it away.
    std::random_device random;
    const auto room = own.is_private ? std::optional(fmt::format("{:08x}{:08x}", random(), random())) : std::nullopt;
    return request::Challenge{{name, own.terms}, room, own.is_private};
  }
  const message::Waiter* waiter = waiter_named(name);
  return request::Join{{name, waiter != nullptr ? waiter->terms : TermsFields{}}};
}

// With no name, it is the oldest, so one that comes while the word is being typed is not taken for it.
std::optional<Request> LobbyPrompt::answer_challenge(Verb verb, const std::string& name) {
  const auto found = std::ranges::find_if(
      challenges_, [&](const auto& challenge) { return name.empty() || name_key(challenge.from) == name_key(name); });
  if (found == challenges_.end()) {
    view_.say("There is no such challenge.");
    return std::nullopt;
  }
  const message::Challenged challenge = std::move(*found);
  challenges_.erase(found);
  if (verb == Verb::accept) return request::Accept{{challenge.from, challenge.terms}};
  view_.say(challenge.from + " cannot challenge you again for a while.");
  return request::Decline{challenge.from};
}

}  // namespace ttt::client
