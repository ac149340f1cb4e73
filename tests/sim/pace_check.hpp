// No move of a paced game follows the state before it sooner than the pace.
//
// A state leaves with the commit that stores it, so moves are timed by their commits. What clients are sent would not
// do. A move is sent to nobody if its players are away or built in and nobody watches. Whoever then watches the
// tournament is shown that position at once, and may rightly see the next move a moment later.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "tests/sim/ledger.hpp"

namespace ttt::test {

class PaceCheck {
 public:
  void started(const server::GameHeader& game) {
    games_[game.id] = {game.setup.pace, game.setup.terms.openings};
    batch_.emplace_back(game.id, false);
  }

  void moved(GameId game) { batch_.emplace_back(game, games_.at(game).opening_left-- <= 0); }

  void committing(server::UnixMillis time) {
    for (const auto& [id, is_players_move] : std::exchange(batch_, {})) {
      Paced& game = games_.at(id);
      const Millis waited(time - std::exchange(game.last_state_at, time));
      if (!is_players_move || game.pace == Millis{}) continue;
      insist(waited >= game.pace, "a move came sooner than the pace in game " + std::to_string(id));
      ++checked_;
    }
  }

  /// An opening may have been lost with the last commit.
  void restarted(server::Storage& storage) {
    batch_.clear();
    for (const server::GameRecord& game : storage.games({.finished = false, .with_private = true, .limit = 1'000'000}))
      games_.at(game.header.id).opening_left = game.moves.empty() ? game.header.setup.terms.openings : 0;
  }

  std::size_t checked() const { return checked_; }

 private:
  struct Paced {
    Millis pace{};
    int opening_left = 0;
    server::UnixMillis last_state_at = 0;
  };

  std::map<GameId, Paced> games_;
  std::vector<std::pair<GameId, bool>> batch_;
  std::size_t checked_ = 0;
};

}  // namespace ttt::test
