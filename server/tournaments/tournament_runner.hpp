// Runs the unfinished tournaments: pairs rounds, starts games when they are due, and records how they end.
#pragma once

#include <map>
#include <memory>

#include "server/tournaments/standings_publisher.hpp"

namespace ttt::server {

class TournamentRunner {
 public:
  TournamentRunner(Context& context, Players& players, Referee& referee, StandingsPublisher& publisher)
      : context_(context), players_(players), referee_(referee), publisher_(publisher) {}

  /// Takes up the stored tournaments after a restart. `games` are theirs, and have been restored.
  void restore(std::set<GameId> games);

  TournamentHold create(TournamentHeader header);
  /// Null unless it is unfinished.
  TournamentHold find(TournamentId id) const;
  const std::map<TournamentId, TournamentHold>& unfinished() const { return tournaments_; }

  void enter(LiveTournament& tournament, std::size_t place, Entrant entrant, const PlayerHold& player);
  void withdraw(LiveTournament& tournament, std::size_t entrant, bool removed);
  /// Withdraws a player from a paused tournament, and calls off any game that was left running.
  void release(Player& player);
  /// Withdraws someone who did not ask to, and tells them.
  void dismiss(LiveTournament& tournament, std::size_t entrant, bool removed);
  /// For a change to anything but whether the entrant is withdrawn.
  void change_entrant(LiveTournament& tournament, std::size_t index, Entrant entrant);
  void set_roster(LiveTournament& tournament, std::vector<Name> roster);
  void set_status(LiveTournament& tournament, Status status);
  void replace_leg(LiveTournament& tournament, LegPlace place, const Leg& leg);
  /// Has a game played again, with the games that were forfeited along with it.
  void play_again(LiveTournament& tournament, LegPlace place);
  /// For one that is finished, and whose games' endings have been dealt with.
  void erase(TournamentId id);

  /// Gives the standings as a postponed answer, once what is happening now has been dealt with.
  void answer_with_standings(ConnectionId asker, const TournamentHold& tournament);

  void game_finished(const LiveGame& live);
  /// The player has connected, or has just dropped.
  void player_changed(const Player& player);

  bool has_entrant(const Player& player) const;
  void check_invariants() const;

 private:
  /// Does whatever is due now, and sets a timer for what is due later. It may finish the tournament, so the caller must
  /// have a hold on it.
  void advance(LiveTournament& tournament);
  LiveTournament& keep(Tournament tournament);
  void wake(LiveTournament& tournament);
  void count_time(LiveTournament& tournament);
  void add_pairings(LiveTournament& tournament, std::vector<Pairing> pairings);
  void store_leg(LiveTournament& tournament, LegPlace place, const Leg& leg);
  void step(LiveTournament& tournament, std::size_t pairing_index);
  void start_leg(LiveTournament& tournament, std::size_t pairing_index, std::size_t number);
  std::vector<Cell> opening_to_repeat(const LiveTournament& tournament, const Pairing& pairing, std::size_t number);
  void advance_rounds(LiveTournament& tournament);
  void advance_arena(LiveTournament& tournament);
  bool step_all(LiveTournament& tournament);
  void pair_swiss_round(LiveTournament& tournament);
  bool waits_for_absentees(LiveTournament& tournament);
  void save_status(const LiveTournament& tournament);
  void end_pairing(LiveTournament& tournament);
  void begin_round(LiveTournament& tournament, std::vector<Pairing> round);
  void come_back_at(LiveTournament& tournament, Instant when);
  void finish(LiveTournament& tournament);

  Context& context_;
  Players& players_;
  Referee& referee_;
  StandingsPublisher& publisher_;
  std::map<TournamentId, TournamentHold> tournaments_;
  int work_left_ = 0;  ///< In the present `advance`.
};

}  // namespace ttt::server
