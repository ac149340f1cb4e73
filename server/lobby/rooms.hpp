// The rooms that are in use. Each has either one player who waits, or a running game.
#pragma once

#include <unordered_map>

#include "server/players/player.hpp"

namespace ttt::server {

struct Room {
  Setup setup;
  PlayerHold waiter;  ///< Null once the room's game has begun.
  GameId game = 0;
};

class Rooms {
 public:
  explicit Rooms(Context& context) : context_(context) {}

  /// Null unless someone waits or plays there.
  const Room* find(const Name& name) const { return find_in(rooms_, name.key); }
  /// 0 if there is none.
  GameId game_in(const Name& name) const { return find(name) != nullptr ? find(name)->game : 0; }
  const std::unordered_map<std::string, Room>& all() const { return rooms_; }

  /// `room.setup` has its name.
  void set(Room room) {
    const std::string key = room.setup.room.value().key;
    if (room.waiter) kept_private_.erase(key);
    rooms_[key] = std::move(room);
  }
  void free(const Name& name) { rooms_.erase(name.key); }

  /// Remembers for a while that a room was private. A phone may drop its connection while its owner sends the link,
  /// and the friend who follows the link must not then open a public room.
  void keep_private(const Setup& setup) {
    if (kept_private_.size() >= limits::rooms) return;
    const std::string key = setup.room.value().key;
    KeptRoom& kept = kept_private_[key];
    kept.terms = setup.terms;
    context_.after(limits::private_room_time, kept.expiry, [this, key] { kept_private_.erase(key); });
  }
  /// The terms that such a room had. Null for any other room.
  const Terms* kept_private_terms(const Name& name) const {
    const auto found = kept_private_.find(name.key);
    return found != kept_private_.end() ? &found->second.terms : nullptr;
  }

 private:
  struct KeptRoom {
    Terms terms;
    Timer expiry;
  };

  Context& context_;
  std::unordered_map<std::string, Room> rooms_;
  std::unordered_map<std::string, KeptRoom> kept_private_;
};

}  // namespace ttt::server
