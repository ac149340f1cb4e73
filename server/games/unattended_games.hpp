// The casual games that no person is connected to, in the order in which they were left.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "server/records/records.hpp"

namespace ttt::server {

class UnattendedGames {
 public:
  void add(const GameHeader& game) {
    if (!numbers_.try_emplace(game.id, ++last_number_).second) return;
    all_.emplace(last_number_, game.id);
    if (game.setup.room) in_rooms_.emplace(last_number_, game.id);
  }

  void remove(GameId game) {
    const auto entry = numbers_.extract(game);
    if (!entry) return;
    all_.erase(entry.mapped());
    in_rooms_.erase(entry.mapped());
  }

  bool contains(GameId game) const { return numbers_.contains(game); }
  std::optional<GameId> oldest() const { return first_of(all_); }
  std::optional<GameId> oldest_in_a_room() const { return first_of(in_rooms_); }

 private:
  using Queue = std::map<std::uint64_t, GameId>;

  static std::optional<GameId> first_of(const Queue& queue) {
    return queue.empty() ? std::nullopt : std::optional(queue.begin()->second);
  }

  std::unordered_map<GameId, std::uint64_t> numbers_;
  Queue all_;
  Queue in_rooms_;
  std::uint64_t last_number_ = 0;
};

}  // namespace ttt::server
