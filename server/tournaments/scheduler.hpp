// Moves tournaments on as time passes: it pairs rounds, starts games when they are due, and finishes a tournament.
#pragma once

#include <map>

#include "server/games/game_parts.hpp"
#include "server/tournaments/standings_publisher.hpp"

namespace ttt::server {

using TournamentsById = std::map<TournamentId, TournamentHold>;

class Scheduler {
 public:
  /// `unfinished` loses each tournament as it finishes.
  Scheduler(Context& context, Players& players, GameParts& games, StandingsPublisher& publisher,
            TournamentsById& unfinished)
      : context_(context), players_(players), games_(games), publisher_(publisher), tournaments_(unfinished) {}

  /// Does whatever is due now, and sets a timer for what is due later. It may finish the tournament, so the caller must
  /// have a hold on it.
  void advance(LiveTournament& tournament);
  void advance_at(LiveTournament& tournament, Instant when);
  /// After a restart a tournament is dormant, and nothing in it is due until this is called.
  void wake(LiveTournament& tournament);
  void finish(LiveTournament& tournament);

  /// Drops any job that is pairing a Swiss round, and answers whoever was waiting for it.
  void stop_pairing(LiveTournament& tournament);

  void save_status(const LiveTournament& tournament);
  void store_leg(LiveTournament& tournament, LegPlace place, const Leg& leg);

 private:
  void advance_rounds(LiveTournament& tournament);
  void pair_swiss_round(LiveTournament& tournament);
  bool waits_for_absentees(LiveTournament& tournament);
  void begin_round(LiveTournament& tournament, std::vector<Pairing> round);
  void advance_arena(LiveTournament& tournament);
  void add_pairings(LiveTournament& tournament, std::vector<Pairing> pairings);
  /// False if it stopped short to let others have the hub's thread. It then goes on shortly.
  bool advance_pairings(LiveTournament& tournament);
  void advance_pairing(LiveTournament& tournament, std::size_t pairing_index);
  void start_leg(LiveTournament& tournament, std::size_t pairing_index, std::size_t number);
  std::vector<Cell> opening_to_repeat(const LiveTournament& tournament, const Pairing& pairing, std::size_t number);

  Context& context_;
  Players& players_;
  GameParts& games_;
  StandingsPublisher& publisher_;
  TournamentsById& tournaments_;
  int work_left_ = 0;  ///< In the present `advance`.
};

}  // namespace ttt::server
