// Looking on: lists, watches, replays, analyses and scores.
#pragma once

#include "server/lobby/lobby.hpp"
#include "server/runtime/session.hpp"
#include "server/tournaments/tournament_runner.hpp"

namespace ttt::server {

class GameQueries {
 public:
  GameQueries(Context& context, Players& players, Subscriptions& subscriptions, GameAnnouncer& announcer,
              const Referee& referee, const Lobby& lobby, const TournamentRunner& runner)
      : context_(context),
        players_(players),
        subscriptions_(subscriptions),
        announcer_(announcer),
        referee_(referee),
        lobby_(lobby),
        runner_(runner) {}

  Problem list(Session& session, const request::List& list);
  Problem watch(Session& session, const request::Target& asked);
  Problem stop_watching(const Session& session, const request::Target& asked);
  Problem replay(Session& session, const request::Target& asked);
  Problem analyse(Session& session, const request::Target& asked);
  Problem score(Session& session, const request::Score& asked);

  /// The last state of the game that ended while a player was away. Nothing if it is pruned or damaged.
  std::optional<message::State> missed_state(GameId game, PlayerId player);

 private:
  bool is_live(const GameTarget& target) const;
  bool is_shown_to(const Viewer& viewer, const LiveGame& live) const;
  Problem watch_live(const Session& session, const GameTarget& target);
  void watch_stored(Session& session, const GameTarget& target, bool is_first_try);

  Context& context_;
  Players& players_;
  Subscriptions& subscriptions_;
  GameAnnouncer& announcer_;
  const Referee& referee_;
  const Lobby& lobby_;
  const TournamentRunner& runner_;
};

}  // namespace ttt::server
