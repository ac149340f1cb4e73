// The score of the games that the same two players have played one after another.
#pragma once

#include <fmt/core.h>

#include <map>
#include <utility>

#include "common/protocol/messages.hpp"

namespace ttt::client {

class RunningScore {
 public:
  /// A state that has no result, or that was added before, changes nothing.
  void add(const message::State& state) {
    if (state.result.value_or(Result::aborted) == Result::aborted || last_ == state.game) return;
    const bool has_same_names = all_.points.contains(state.players.nought) && all_.points.contains(state.players.cross);
    if (!has_same_names || has_built_in_ != state.built_in.has_value()) *this = {};
    last_ = state.game;
    has_built_in_ = state.built_in.has_value();
    all_.add(state);
    unidentified_.add(state);
  }

  /// Says who the opponent was in the games that were added since the last call. If that is only a namesake of the
  /// earlier opponent, the earlier games no longer count.
  void identify_opponent(std::optional<std::int64_t> id) {
    if (std::exchange(opponent_id_, id) != id) all_ = unidentified_;
    unidentified_ = {};
  }

  int games() const { return all_.games; }

  std::string text() const {
    std::string sides;
    for (const auto& [name, points] : all_.points)
      sides += fmt::format("{}{} {:g}", sides.empty() ? "" : ", ", name, points.value());
    return fmt::format("After {} games: {}.", all_.games, sides);
  }

 private:
  struct Tally {
    void add(const message::State& state) {
      for (const Mark mark : both_marks) points[state.players[mark]] += points_for(mark, *state.result);
      ++games;
    }
    std::map<std::string, Points> points;
    int games = 0;
  };

  Tally all_;
  Tally unidentified_;
  std::optional<std::int64_t> opponent_id_;
  bool has_built_in_ = false;
  GameId last_ = 0;
};

}  // namespace ttt::client
