// The running score in words. A server keeps it for its own games, and `LocalScore` for those on one keyboard.
#pragma once

#include <fmt/core.h>

#include <map>

#include "common/protocol/messages.hpp"

namespace ttt::client {

inline std::string running_score_text(int games, const std::map<std::string, Points>& points) {
  std::string sides;
  for (const auto& [name, own] : points)
    sides += fmt::format("{}{} {:g}", sides.empty() ? "" : ", ", name, own.value());
  return fmt::format("After {} games: {}.", games, sides);
}

inline std::string running_score_text(const message::Score& score) {
  const message::RunningScore running = score.running.value_or(message::RunningScore{});
  return running_score_text(running.games(),
                            {{score.player, Points{(2 * running.wins) + running.ties}},
                             {score.opponent.value_or(""), Points{(2 * running.losses) + running.ties}}});
}

class LocalScore {
 public:
  /// A state that has no result, or that was added before, changes nothing.
  void add(const message::State& state) {
    if (state.result.value_or(Result::aborted) == Result::aborted || last_ == state.game) return;
    if (!points_.contains(state.players.nought) || !points_.contains(state.players.cross)) *this = {};
    last_ = state.game;
    for (const Mark mark : both_marks) points_[state.players[mark]] += points_for(mark, *state.result);
    ++games_;
  }

  int games() const { return games_; }
  std::string text() const { return running_score_text(games_, points_); }

 private:
  std::map<std::string, Points> points_;
  int games_ = 0;
  GameId last_ = 0;
};

}  // namespace ttt::client
