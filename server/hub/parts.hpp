// Every part of the hub, and which of them each request and each event goes to.
#pragma once

#include "server/classes/class_requests.hpp"
#include "server/games/evaluations.hpp"
#include "server/ladders/ladder_requests.hpp"
#include "server/lobby/lobby_requests.hpp"
#include "server/lobby/watch_requests.hpp"
#include "server/sign_in/greeter.hpp"
#include "server/sign_in/own_requests.hpp"
#include "server/sign_in/player_requests.hpp"
#include "server/tournaments/tournament_requests.hpp"

namespace ttt::server {

struct Parts {
  /// Takes up whatever is stored and unfinished. Throws DamagedRecord if that does not hang together.
  explicit Parts(Context& shared);

  /// Checks that the session may send such a request, and hands it to the part that answers it.
  Problem dispatch(Session& session, const Request& request);

  /// The hub itself deals with the events that are about a session.
  void handle(const Event& event);

  // Each part uses only those that are declared before it.
  Context& context;
  Players players{context};
  Classes classes{context, players};
  GameParts games{context, players};
  GameQueries game_queries{context, players};
  Evaluations evaluations{context, players};
  Lobby lobby{context, players, games};
  LobbyRequests lobby_requests{context, players, classes, games, lobby};
  WatchRequests watch_requests{context, games, lobby.rooms()};
  StandingsPublisher publisher{context, games.subscriptions, games.running};
  TournamentRunner runner{context, players, games, publisher};
  FinishedTournaments finished_tournaments{context};
  Entries entries{context, players, lobby, publisher, runner};
  TournamentRequests tournament_requests{context, classes, games, entries, publisher, runner, finished_tournaments};
  ClassTournaments class_tournaments{context, classes, publisher, runner};
  ClassRequests class_requests{context, classes, [this](ClassId id) { return class_tournaments.headings(id); }};
  CourseworkParts coursework{context, classes, runner, tournament_requests};
  LadderRequests ladder_requests{context, players, classes, finished_tournaments, coursework.assignments};
  Transfers transfers{context};
  Admission admission{context, players, classes, transfers};
  OwnRequests own_requests{context, players, admission};
  PlayerRequests player_requests{context, players, classes, entries};
  Greeter greeter{
      context,   players,
      classes,   admission,
      transfers, {games, game_queries, lobby, entries, runner, finished_tournaments, class_tournaments, coursework}};
};

}  // namespace ttt::server
