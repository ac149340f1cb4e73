#include "server/lobby/challenge_limiter.hpp"

#include <algorithm>

namespace ttt::server {

std::vector<ChallengeLimiter::Key> ChallengeLimiter::own_keys(const Player& from, const Player& to) {
  const Key player{.challenged = to.id, .challenger = from.id};
  if (from.member != nullptr) return {player};
  return {player, {.challenged = to.id, .address = from.address, .name = from.name.key}};
}

std::vector<ChallengeLimiter::Key> ChallengeLimiter::keys(const Player& from, const Player& to) const {
  std::vector<Key> all = own_keys(from, to);
  const auto address = counts_.find(address_key(from, to));
  if (from.member == nullptr && address != counts_.end() && from.id > address->second.last_known)
    all.push_back(address->first);
  return all;
}

bool ChallengeLimiter::is_silenced(const Player& from, const Player& to) {
  forget_old_counts();
  return std::ranges::any_of(keys(from, to), [this](const Key& key) {
    const auto found = counts_.find(key);
    return found != counts_.end() && found->second.challenges >= limits::unanswered_challenges;
  });
}

void ChallengeLimiter::count_challenge(const Player& from, const Player& to) {
  for (const Key& key : keys(from, to)) add(key, 1);
}

void ChallengeLimiter::note_no_game(const Player& from, const Player& to) {
  const Key key = address_key(from, to);
  if (!counts_.contains(key)) add(key, 0).last_known = players_.last_id();
}

void ChallengeLimiter::silence(const Player& from, const Player& to) {
  for (const Key& key : own_keys(from, to)) add(key, limits::unanswered_challenges);
}

void ChallengeLimiter::note_declined(const Player& from, const Player& to, const Terms& terms) {
  add(own_keys(from, to).front(), 0).declined.push_back(terms);
}

bool ChallengeLimiter::was_declined(const Player& from, const Player& to, const Terms& terms) const {
  const auto found = counts_.find(own_keys(from, to).front());
  return found != counts_.end() && std::ranges::count(found->second.declined, terms) > 0;
}

void ChallengeLimiter::pardon(const Player& from, const Player& to) {
  for (const Key& key : keys(from, to)) counts_.erase(key);
}

ChallengeLimiter::Count& ChallengeLimiter::add(const Key& key, int challenges) {
  Count& count = counts_[key];
  count.challenges += challenges;
  count.until = now_ + limits::silence_time;
  expiries_.emplace_back(count.until, key);
  return count;
}

void ChallengeLimiter::forget_old_counts() {
  while (!expiries_.empty() && (expiries_.front().first <= now_ || expiries_.size() > limits::remembered_challenges)) {
    const auto& [until, key] = expiries_.front();
    if (const auto found = counts_.find(key); found != counts_.end() && found->second.until == until)
      counts_.erase(found);
    expiries_.pop_front();
  }
}

}  // namespace ttt::server
