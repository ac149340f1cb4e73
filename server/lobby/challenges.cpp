#include "server/lobby/challenges.hpp"

#include <fmt/core.h>

namespace ttt::server {

Problem Challenges::check(const Challenge& challenge, const Name& name) {
  const Player& from = *challenge.from;
  const Player* to = challenge.to.get();
  if (to == nullptr || !to->online())
    return Error{ErrorCause::no_such_player, "That player is not here now.", {.player = name.text}};
  if (to == &from) return field_error(ErrorCause::wrong_value, "player", "is you. Challenge someone else");
  if (to->is_engaged())
    return Error{ErrorCause::player_busy,
                 fmt::format("{} is playing. Try again later.", to->name.text),
                 {.player = to->name.text}};
  if (limiter_.is_silenced(from, *to))
    return Error{ErrorCause::recently_declined,
                 fmt::format("{} does not want to play just now.", to->name.text),
                 {.player = to->name.text}};
  if (limiter_.was_declined(from, *to, challenge.setup.terms))
    return Error{ErrorCause::recently_declined,
                 fmt::format("{} has just declined that game. Offer another.", to->name.text),
                 {.player = to->name.text, .terms = fields_of(challenge.setup.terms)}};
  return std::nullopt;
}

void Challenges::make(Challenge challenge) {
  const PlayerId from = challenge.from->id;
  const PlayerId to = challenge.to->id;
  limiter_.count_challenge(*challenge.from, *challenge.to);
  limiter_.pardon(*challenge.to, *challenge.from);
  challenge.from->activity = activity::Challenging{};
  context_.outbox.send(challenge.from->connection, message::Waiting{});
  tell_of(challenge);

  by_challenged_.emplace(to, from);
  Entry& entry = by_challenger_[from];
  entry.challenge = std::move(challenge);
  context_.after(limits::challenge_time, entry.lapse, [this, from] { lapse(from, Lapse::unanswered); });
}

void Challenges::tell_of(const Challenge& challenge) {
  message::Challenged news{challenge.from->name.text, fields_of(challenge.setup.terms), challenge.rematch_of};
  if (challenge.setup.is_private) news.is_private = true;
  context_.outbox.send(challenge.to->connection, news);
}

const Challenge* Challenges::find(const Player& from, const Player& to) const {
  return by_challenged_.contains({to.id, from.id}) ? &by_challenger_.at(from.id).challenge : nullptr;
}

Challenge Challenges::remove(PlayerId from) {
  Challenge challenge = std::move(by_challenger_.extract(from).mapped().challenge);
  by_challenged_.erase({challenge.to->id, from});
  challenge.from->activity = activity::Idle{};
  return challenge;
}

Challenge Challenges::remove_unplayed(PlayerId from) {
  Challenge challenge = remove(from);
  limiter_.note_no_game(*challenge.from, *challenge.to);
  return challenge;
}

void Challenges::settle(const Player& one, const Player& another) {
  for (const auto& [from, to] : {std::pair(&one, &another), std::pair(&another, &one)}) {
    limiter_.pardon(*from, *to);
    if (by_challenged_.contains({to->id, from->id})) remove(from->id);
  }
}

void Challenges::decline(const Challenge& challenge) {
  const Challenge declined = remove_unplayed(challenge.from->id);
  // Two who have just played are choosing their next game, so a decline is only of that choice.
  if (declined.to->last_opponent == declined.from->id || declined.from->last_opponent == declined.to->id) {
    limiter_.note_declined(*declined.from, *declined.to, declined.setup.terms);
  } else {
    limiter_.silence(*declined.from, *declined.to);
  }
  context_.outbox.send(declined.from->connection, message::Declined{declined.to->name.text});
}

void Challenges::withdraw(const Player& player) {
  if (player.doing<activity::Challenging>() == nullptr) return;
  context_.outbox.send(remove_unplayed(player.id).to->connection, message::ChallengeWithdrawn{player.name.text});
}

void Challenges::lapse(PlayerId from, Lapse why) {
  const Challenge lapsed = why == Lapse::unanswered ? remove_unplayed(from) : remove(from);
  context_.outbox.send(lapsed.from->connection, message::Declined{.player = lapsed.to->name.text, .lapse = why});
  context_.outbox.send(lapsed.to->connection, message::ChallengeWithdrawn{lapsed.from->name.text});
}

std::vector<PlayerId> Challenges::challengers_of(const Player& player) const {
  std::vector<PlayerId> all;
  for (auto pair = by_challenged_.lower_bound({player.id, 0}); pair != by_challenged_.end() && pair->first == player.id;
       ++pair)
    all.push_back(pair->second);
  return all;
}

void Challenges::turn_away(const Player& player, Lapse why) {
  for (const PlayerId from : challengers_of(player)) lapse(from, why);
}

void Challenges::remind(const Player& player) {
  for (const PlayerId from : challengers_of(player)) tell_of(by_challenger_.at(from).challenge);
}

}  // namespace ttt::server
