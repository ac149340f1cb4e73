// Tells entrants and spectators how a tournament stands.
#pragma once

#include "server/games/running_games.hpp"
#include "server/tournaments/live_tournament.hpp"

namespace ttt::server {

class StandingsPublisher {
 public:
  StandingsPublisher(Context& context, Subscriptions& subscriptions, const RunningGames& games)
      : context_(context), subscriptions_(subscriptions), games_(games) {}

  message::Standings standings(const LiveTournament& tournament) const;
  /// Gives the standings as a postponed answer, once what is happening now has been dealt with.
  void answer_with_standings(ConnectionId asker, const TournamentHold& tournament);

  /// Publishes shortly, so that a flurry of results makes one message.
  void changed(LiveTournament& tournament);

  /// Ends the watches of whoever may no longer see it, and tells them.
  void drop_outsiders(const LiveTournament& tournament);

  /// Sends the final standings to spectators, and `tournament_over` to them and to each entrant.
  void publish_ending(const LiveTournament& tournament);

 private:
  void tell_watchers(const LiveTournament& tournament);
  void tell_placings(LiveTournament& tournament);

  Context& context_;
  Subscriptions& subscriptions_;
  const RunningGames& games_;
};

}  // namespace ttt::server
