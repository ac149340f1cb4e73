// Checks and answers the requests about tournaments. The hub has already checked the admin key where one is needed.
#pragma once

#include "server/classes/classes.hpp"
#include "server/tournaments/entries.hpp"
#include "server/tournaments/finished_tournaments.hpp"
#include "server/tournaments/tournament_runner.hpp"

namespace ttt::server {

class TournamentRequests {
 public:
  TournamentRequests(Context& context, Classes& classes, GameParts& games, Entries& entries,
                     StandingsPublisher& publisher, TournamentRunner& runner, FinishedTournaments& finished)
      : context_(context),
        classes_(classes),
        games_(games),
        entries_(entries),
        publisher_(publisher),
        runner_(runner),
        finished_(finished) {}

  Problem handle(Session& session, const request::Enter& enter);
  Problem handle(Session& session, const request::Standings& standings);
  Problem handle(Session& session, const request::Tournaments& tournaments);
  Problem handle(Session& session, const request::Results& results);
  Problem handle(Session& session, const request::CreateTournament& create);
  Problem handle(Session& session, const request::StartTournament& start);
  Problem handle(Session& session, const request::PauseTournament& pause);
  Problem handle(Session& session, const request::ResumeTournament& resume);
  Problem handle(Session& session, const request::EndTournament& end);
  Problem handle(Session& session, const request::DeleteTournament& erase);
  Problem handle(Session& session, const request::AddBot& add);
  Problem handle(Session& session, const request::RemovePlayer& remove);
  Problem handle(Session& session, const request::ReadmitPlayer& readmit);
  Problem handle(Session& session, const request::CorrectResult& correct);
  Problem handle(Session& session, const request::PlayAgain& again);
  Problem handle(Session& session, const request::AddToRoster& add);

  // The hub sends these two here when they name a tournament. Leaving ends a watch, and withdraws an entrant.
  Problem handle(Session& session, const request::Watch& watch);
  Problem handle(Session& session, const request::Leave& leave);

  /// Does what the request asks, and answers nobody.
  Checked<TournamentHold> create_tournament(const request::CreateTournament& create);

 private:
  /// Of a finished tournament it gives only the id and the status.
  Checked<TournamentHold> find(const std::string& tournament_name) const;
  /// The same, but it refuses an unfinished one that the asker may not see. The history checks a finished one.
  Checked<TournamentHold> find_to_show(const Session& session, const std::string& tournament_name) const;

  /// Applies `change` to a tournament, and answers with its standings unless that refuses.
  Problem change(Session& session, const std::string& tournament_name,
                 const std::function<Problem(LiveTournament&)>& change);
  Problem create_and_answer(Session& session, const request::CreateTournament& create);
  Problem move_to(Session& session, const std::string& tournament_name, Status status);

  Context& context_;
  Classes& classes_;
  GameParts& games_;
  Entries& entries_;
  StandingsPublisher& publisher_;
  TournamentRunner& runner_;
  FinishedTournaments& finished_;
};

}  // namespace ttt::server
