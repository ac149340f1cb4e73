// Signs a connection in and out. It finds out who has said `hello` and brings them up to date, and it tells the other
// parts when they have gone.
#pragma once

#include "server/assignments/coursework_parts.hpp"
#include "server/games/game_queries.hpp"
#include "server/sign_in/admission.hpp"
#include "server/tournaments/class_tournaments.hpp"
#include "server/tournaments/entries.hpp"
#include "server/tournaments/finished_tournaments.hpp"

namespace ttt::server {

class Greeter {
 public:
  /// The parts that know where a player was, and that must hear when they come or go.
  struct Places {
    GameParts& games;
    GameQueries& stored_games;
    Lobby& lobby;
    Entries& entries;
    TournamentRunner& tournaments;
    FinishedTournaments& finished_tournaments;
    ClassTournaments& class_tournaments;
    CourseworkParts& coursework;
  };

  Greeter(Context& context, Players& players, Classes& classes, Admission& admission, Transfers& transfers,
          Places places)
      : context_(context),
        players_(players),
        classes_(classes),
        admission_(admission),
        transfers_(transfers),
        places_(places) {}

  // These are the requests that need no sign-in.
  Problem handle(Session& session, const request::Hello& hello);
  Problem handle(Session& session, const request::WorkerHello& hello);
  Problem handle(Session& session, const request::Ping& ping);

  /// The session's connection is closing.
  void sign_out(const Session& session);

 private:
  Problem greet(Session& session, const request::Hello& hello);
  Problem greet_by_transfer(Session& session, const request::Hello& hello);
  Problem greet_by_code(Session& session, const request::Hello& hello);
  Problem greet_by_ticket(Session& session, const std::string& ticket);
  Problem check_is_not_in_finals(const Player& player) const;
  Problem greet_by_name(Session& session, const request::Hello& hello);
  void greet_guest(Session& session, const Name& name, const std::optional<std::string>& token);
  void sign_in_member(Session& session, const Player& player, message::Welcome& answer);
  void welcome(Session& session, Players::Claim claim);

  Context& context_;
  Players& players_;
  Classes& classes_;
  Admission& admission_;
  Transfers& transfers_;
  Places places_;
};

}  // namespace ttt::server
