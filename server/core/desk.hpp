// Checks and answers the requests about tournaments. The hub has already checked the admin key where one is needed.
#pragma once

#include "server/core/director.hpp"
#include "server/core/lobby.hpp"
#include "server/core/session.hpp"

namespace ttt::server {

class Desk {
 public:
  Desk(Context& context, Players& players, Audience& audience, Referee& referee, Lobby& lobby, Bulletin& bulletin,
       Director& director)
      : context_(context),
        players_(players),
        audience_(audience),
        referee_(referee),
        lobby_(lobby),
        bulletin_(bulletin),
        director_(director) {}

  Problem handle(const Session& session, const request::Enter& enter);
  Problem handle(const Session& session, const request::Standings& standings);
  Problem handle(const Session& session, const request::Tournaments& tournaments);
  Problem handle(const Session& session, const request::Results& results);
  Problem handle(const Session& session, const request::CreateTournament& create);
  Problem handle(const Session& session, const request::StartTournament& start);
  Problem handle(const Session& session, const request::PauseTournament& pause);
  Problem handle(const Session& session, const request::ResumeTournament& resume);
  Problem handle(const Session& session, const request::EndTournament& end);
  Problem handle(const Session& session, const request::AddBot& add);
  Problem handle(const Session& session, const request::RemovePlayer& remove);
  Problem handle(const Session& session, const request::CorrectResult& correct);
  Problem handle(const Session& session, const request::PlayAgain& again);
  Problem handle(const Session& session, const request::RenamePlayer& rename);
  Problem handle(const Session& session, const request::Reseat& reseat);

  Problem watch(const Session& session, const std::string& tournament);

  /// Stops watching a tournament, and withdraws from it.
  Problem leave(const Session& session, const std::string& tournament);

  Checked<ContestHold> find(const std::string& tournament) const;

 private:
  /// Applies `change` to a tournament, and answers with its standings unless that refuses.
  Problem change(const Session& session, const std::string& tournament, const std::function<Problem(Contest&)>& change);
  Problem move_to(const Session& session, const std::string& tournament, Status status);
  Checked<PlayerHold> holder_named(const std::string& text) const;

  Context& context_;
  Players& players_;
  Audience& audience_;
  Referee& referee_;
  Lobby& lobby_;
  Bulletin& bulletin_;
  Director& director_;
};

}  // namespace ttt::server
