// Answers the requests about stored games: lists, replays, analyses and scores. Each answer is a job.
#pragma once

#include "server/players/players.hpp"

namespace ttt::server {

class GameQueries {
 public:
  GameQueries(Context& context, Players& players) : context_(context), players_(players) {}

  Problem handle(Session& session, const request::List& list);
  Problem handle(Session& session, const request::Replay& asked);
  Problem handle(Session& session, const request::Analyse& asked);
  Problem handle(Session& session, const request::Score& asked);
  Problem handle(Session& session, const request::Totals& asked);

  /// The last state of the game that ended while a player was away. Nothing if it is pruned or damaged.
  std::optional<message::State> missed_state(GameId game, PlayerId player);

 private:
  /// 0 if nobody has had the name.
  PlayerId id_of(const Name& name, const Session& asker);

  Context& context_;
  Players& players_;
};

}  // namespace ttt::server
