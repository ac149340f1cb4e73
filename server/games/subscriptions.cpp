#include "server/games/subscriptions.hpp"

#include <algorithm>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

void unlink(auto& index, const auto& key, const auto& value) {
  const auto found = index.find(key);
  if (found == index.end()) return;
  found->second.erase(value);
  if (found->second.empty()) index.erase(found);
}

}  // namespace

Problem Subscriptions::add(ConnectionId watcher, const Topic& topic) {
  std::set<Topic>& topics = topics_[watcher];
  if (topics.size() >= limits::watches && !topics.contains(topic)) {
    return limit_error(ErrorCause::too_many_watches, limits::watches,
                       "A connection may have {} watches. Leave one first.");
  }
  topics.insert(topic);
  watchers_[topic].insert(watcher);
  return std::nullopt;
}

void Subscriptions::remove(ConnectionId watcher, const Topic& topic) {
  unlink(watchers_, topic, watcher);
  unlink(topics_, watcher, topic);
}

void Subscriptions::remove_watcher(ConnectionId watcher) {
  if (const auto node = topics_.extract(watcher)) {
    for (const Topic& topic : node.mapped()) unlink(watchers_, topic, watcher);
  }
}

void Subscriptions::remove_topic(const Topic& topic) {
  if (const auto node = watchers_.extract(topic)) {
    for (const ConnectionId watcher : node.mapped()) unlink(topics_, watcher, topic);
  }
}

std::vector<ConnectionId> Subscriptions::of(const GameHeader& game) const {
  std::vector<ConnectionId> all;
  if (watchers_.empty()) return all;
  const auto include = [&](const Topic& topic) {
    const auto found = watchers_.find(topic);
    if (found == watchers_.end()) return;
    const auto added = all.insert(all.end(), found->second.begin(), found->second.end());
    std::inplace_merge(all.begin(), added, all.end());
  };
  include(Topic::game(game.id));
  if (game.setup.room) include(Topic::room(*game.setup.room));
  if (game.setup.tournament != 0) include(Topic::tournament(game.setup.tournament));
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace ttt::server
