// The score of the games that the same two players have played one after another.
#pragma once

#include <fmt/core.h>

#include <map>

#include "common/protocol/messages.hpp"

namespace ttt::client {

class RunningScore {
 public:
  /// A state that has no result, or that was added before, changes nothing.
  void add(const message::State& state) {
    if (state.result.value_or(Result::aborted) == Result::aborted || std::exchange(last_, state.game) == state.game)
      return;
    if (!points_.contains(state.players.nought) || !points_.contains(state.players.cross)) {
      points_.clear();
      games_ = 0;
    }
    for (const Mark mark : both_marks) points_[state.players[mark]] += points_for(mark, *state.result);
    ++games_;
  }

  int games() const { return games_; }

  std::string text() const {
    std::string sides;
    for (const auto& [name, points] : points_)
      sides += fmt::format("{}{} {:g}", sides.empty() ? "" : ", ", name, points.value());
    return fmt::format("After {} games: {}.", games_, sides);
  }

 private:
  std::map<std::string, Points> points_;
  int games_ = 0;
  GameId last_ = 0;
};

}  // namespace ttt::client
