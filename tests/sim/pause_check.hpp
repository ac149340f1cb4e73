// While a tournament is paused, its games' clocks stand still and nobody loses on time.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "tests/sim/ledger.hpp"

namespace ttt::test {

class PauseCheck {
 public:
  void stored(const server::TournamentHeader& tournament) {
    if (tournament.status == Status::paused) {
      paused_.insert(tournament.id);
    } else if (paused_.erase(tournament.id) > 0) {
      batch_has_resumption_ = true;
    }
  }

  void ended(const server::GameHeader& game, const server::Ending& ending) const {
    insist(ending.outcome.reason != Reason::time || !paused_.contains(game.setup.tournament),
           "game " + std::to_string(game.id) + " was lost on time during a pause");
  }

  /// A `state` or `clocks` message leaves the server. A move may add time, but nothing takes any.
  void sent(const Json& message) {
    if (!message.contains("time_ms")) return;
    const GameId game = message["game"];
    const bool may_have_run = batch_has_resumption_ && message["type"] == "state";
    if (const auto before = stopped_clocks_.extract(game); before && !may_have_run) {
      for (const char* mark : {"O", "X"})
        insist(message["time_ms"][mark] >= before.mapped()[mark], "a clock ran during a pause: " + message.dump());
      ++checked_;
    }
    if (message.value("paused", false)) stopped_clocks_[game] = message["time_ms"];
  }

  /// If nobody is there to be told of a resumption, no message shows it.
  void batch_sent() {
    if (std::exchange(batch_has_resumption_, false)) stopped_clocks_.clear();
  }

  /// The last commit may have held a pause or a resumption that nobody was told of.
  void restarted(server::Storage& storage) {
    paused_.clear();
    stopped_clocks_.clear();
    for (const server::TournamentId id : storage.unfinished_tournaments()) stored(storage.tournament(id).value());
  }

  std::size_t checked() const { return checked_; }

 private:
  std::set<server::TournamentId> paused_;
  std::map<GameId, Json> stopped_clocks_;
  bool batch_has_resumption_ = false;
  std::size_t checked_ = 0;
};

}  // namespace ttt::test
