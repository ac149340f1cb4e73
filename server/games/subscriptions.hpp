// Who is watching what.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "server/records/lookup.hpp"
#include "server/records/records.hpp"
#include "server/runtime/outbox.hpp"

namespace ttt::server {

struct Topic {
  enum class Kind : std::uint8_t { game, room, tournament };
  Kind kind = Kind::game;
  std::int64_t id = 0;
  std::string key;

  static Topic game(GameId id) { return {Kind::game, id}; }
  static Topic room(const Name& name) { return {Kind::room, 0, name.key}; }
  static Topic tournament(TournamentId id) { return {Kind::tournament, id}; }
  auto operator<=>(const Topic&) const = default;
};

class Subscriptions {
 public:
  /// Refuses a connection that has too many watches already.
  Problem add(ConnectionId watcher, const Topic& topic);
  void remove(ConnectionId watcher, const Topic& topic);
  void remove_watcher(ConnectionId watcher);
  void remove_topic(const Topic& topic);

  bool has(ConnectionId watcher, const Topic& topic) const {
    return topics_.contains(watcher) && topics_.at(watcher).contains(topic);
  }
  std::set<ConnectionId> of(const Topic& topic) const { return value_in(watchers_, topic); }

  /// Everyone who watches a game in any way, each once.
  std::vector<ConnectionId> of(const GameHeader& game) const;

 private:
  friend struct Invariants;
  std::map<Topic, std::set<ConnectionId>> watchers_;
  std::unordered_map<ConnectionId, std::set<Topic>> topics_;
};

}  // namespace ttt::server
