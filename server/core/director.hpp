// Runs the unfinished tournaments: pairs rounds, starts games when they are due, and records how they end.
#pragma once

#include <map>
#include <memory>

#include "server/core/bulletin.hpp"

namespace ttt::server {

/// The director's share of a Contest, or the only one of a finished tournament that was read back from the store.
using ContestHold = std::shared_ptr<Contest>;

class Director {
 public:
  Director(Context& context, Players& players, Referee& referee, Bulletin& bulletin)
      : context_(context), players_(players), referee_(referee), bulletin_(bulletin) {}

  /// Takes up the stored tournaments after a restart. Their games must have been restored.
  void restore();

  ContestHold create(TournamentHeader header);
  ContestHold find(TournamentId id) const;
  std::size_t unfinished() const { return contests_.size(); }

  void enter(Contest& contest, const PlayerHold& player);
  void withdraw(Contest& contest, std::size_t entrant, bool removed);
  void set_status(Contest& contest, Status status);
  void replace_leg(Contest& contest, std::size_t pairing, std::size_t number, const Leg& leg);

  void game_over(const LiveGame& live);
  void player_changed(const Player& player);

 private:
  /// Does whatever is due now, and sets a timer for what is due later. It may finish the contest, so the caller must
  /// have a hold on it.
  void advance(Contest& contest);
  void wake(Contest& contest);
  void count_time(Contest& contest);
  void add_pairings(Contest& contest, std::vector<Pairing> pairings);
  void note_pairing(Contest& contest, std::size_t index);
  void store_leg(Contest& contest, std::size_t pairing, std::size_t number, const Leg& leg);
  void step(Contest& contest, std::size_t pairing_index);
  void start_leg(Contest& contest, std::size_t pairing_index, std::size_t number);
  void advance_rounds(Contest& contest);
  void advance_arena(Contest& contest);
  void step_all(Contest& contest);
  void come_back_at(Contest& contest, Instant when);
  void finish(Contest& contest);

  Context& context_;
  Players& players_;
  Referee& referee_;
  Bulletin& bulletin_;
  std::map<TournamentId, ContestHold> contests_;
};

}  // namespace ttt::server
