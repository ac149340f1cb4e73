// Holds the unfinished tournaments, and applies what happens to them: entries, results and the teacher's changes. Its
// scheduler then does whatever follows.
#pragma once

#include "server/tournaments/scheduler.hpp"

namespace ttt::server {

class TournamentRunner {
 public:
  TournamentRunner(Context& context, Players& players, GameParts& games, StandingsPublisher& publisher)
      : context_(context), players_(players), games_(games), publisher_(publisher) {}

  /// Takes up the stored tournaments after a restart. `games` are theirs, and have been restored.
  /// Throws DamagedRecord.
  void restore(std::set<GameId> games);

  TournamentHold create(TournamentHeader header);
  /// Null unless it is unfinished.
  TournamentHold find(TournamentId id) const { return value_in(tournaments_, id); }
  const TournamentsById& unfinished() const { return tournaments_; }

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

  void game_finished(const LiveGame& live);
  /// The player has connected, or has just dropped.
  void player_changed(const Player& player);

 private:
  friend struct Invariants;
  LiveTournament& keep(Tournament tournament);

  Context& context_;
  Players& players_;
  GameParts& games_;
  StandingsPublisher& publisher_;
  TournamentsById tournaments_;
  Scheduler scheduler_{context_, players_, games_, publisher_, tournaments_};
};

}  // namespace ttt::server
