// Checks and answers the requests by which people meet for a casual game.
#pragma once

#include "server/lobby/lobby.hpp"

namespace ttt::server {

class LobbyRequests {
 public:
  LobbyRequests(Context& context, Players& players, const Classes& classes, GameParts& games, Lobby& lobby)
      : context_(context), players_(players), classes_(classes), games_(games), lobby_(lobby) {}

  Problem handle(Session& session, const request::Lobby& lobby);
  Problem handle(Session& session, const request::Play& play);
  Problem handle(Session& session, const request::Join& join);
  Problem handle(Session& session, const request::Challenge& challenge);
  Problem handle(Session& session, const request::Accept& accept);
  Problem handle(Session& session, const request::Decline& decline);
  Problem handle(Session& session, const request::Rematch& rematch);
  /// Stops watching a game or a room. With neither, it gives up the player's own wait or game.
  Problem handle(Session& session, const request::Leave& leave);

 private:
  Problem join_room(Session& session, const Room& room, const request::Play& play);
  /// Starts a game that was offered, if its terms are those that the asker expects.
  Problem agree(Session& session, const TermsFields& expected, const Setup& setup, ByMark<PlayerHold> seats,
                std::vector<Cell> opening);
  Problem accept_challenge(Session& session, const Challenge& challenge, const TermsFields& expected);
  Problem rematch_from_record(Session& session, GameId game);

  Context& context_;
  Players& players_;
  const Classes& classes_;
  GameParts& games_;
  Lobby& lobby_;
};

}  // namespace ttt::server
