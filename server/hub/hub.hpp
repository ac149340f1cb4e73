// The whole server but for its sockets, disk and clock: lines and the time go in, and messages come out.
#pragma once

#include <string_view>
#include <unordered_map>

#include "common/protocol/codec.hpp"
#include "server/classes/class_requests.hpp"
#include "server/games/game_offers.hpp"
#include "server/games/game_queries.hpp"
#include "server/runtime/request_queue.hpp"
#include "server/sign_in/admission.hpp"
#include "server/sign_in/player_requests.hpp"
#include "server/tournaments/tournament_requests.hpp"

namespace ttt::server {

template <class Kind, class Part>
concept HandledBy = requires(Part& part, Session& session, const Kind& request) { part.handle(session, request); };

class Hub {
 public:
  /// Takes up whatever `storage` holds that is unfinished. Throws DamagedRecord if that does not hang together.
  Hub(Settings settings, Storage& storage, Now now);
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub() { context_.events.clear(); }  // They hold players.

  /// Guessing and churn are slowed by `address`.
  void connect(ConnectionId connection, std::string address, Now now);

  /// A move is played at once. Any other line waits for `serve_next`. `arrived` is the earliest that it may have come.
  void receive(ConnectionId connection, std::string_view line, Instant arrived, Now now);

  /// Ends a session once its requests are answered, with a last error if one is given.
  void end_input(ConnectionId connection, Now now, const Problem& why = std::nullopt);

  /// Ends a session now. Does nothing if it has ended already.
  void disconnect(ConnectionId connection, Now now);

  /// Whether to read more from a connection. It changes when one of its requests is answered.
  bool wants_input(ConnectionId connection) const;

  /// A connection that leaves too much unread is served no more until it catches up.
  void set_behind_with_reading(ConnectionId connection, bool behind);

  /// Serves one waiting request, of the party that has used the least time. False if there is none.
  bool serve_next(Now now);

  /// Fires one deadline up to `due`. False if there is none. Hand over all input that had arrived by then first.
  bool expire_next(Instant due, Now now);
  std::optional<Instant> next_deadline() const { return context_.deadlines.next(); }

  /// A job from the outbox has been run.
  void job_finished(const Ticket& ticket, Nanos took, Now now);

  /// Stores all that has changed, and only then gives out the messages about it. They last until the next commit.
  Outbox& commit();

  /// The last commit's states have been sent to the players who must move, so their clocks start now.
  void sent(Now now);

  /// Whether there are requests to serve, or anything to commit.
  bool has_work() const { return !turns_.empty() || !context_.outbox.empty() || context_.jobs.has_turns_due(); }

  // For HTTP requests, which have no session.
  Jobs& jobs() { return context_.jobs; }
  Admission& admission(Now now) {
    context_.now = now;
    return admission_;
  }

  std::size_t running_games() const { return referee_.running(); }
  std::size_t attended_games() const { return referee_.attended(); }
  const Tally& tally() const { return context_.tally; }

  /// Throws std::logic_error if the hub's parts disagree with each other.
  void check_invariants() const;

 private:
  bool played_at_once(Session& session, std::string_view line, Instant arrived);
  void serve_backlog(Session& session);
  Millis delay_for(Session& session, const DecodedRequest& decoded);
  void serve(Session& session, DecodedRequest decoded, Instant arrived);
  Session* find(ConnectionId connection);
  /// The request is answered by the next state of the player's game.
  void answer_with_next_state(Session& session);
  /// For the result of a request that may have started a game.
  Problem after_any_opening(Session& session, Problem problem);

  /// Checks who may send such a request, and hands it on.
  template <class Kind>
  Problem dispatch(Session& session, const Kind& request);

  Problem handle(Session& session, const request::Hello& hello);
  Problem handle(Session& session, const request::Ping& ping);
  Problem handle(Session& session, const request::Move& move);
  Problem handle(Session& session, const request::Resign& resign) { return referee_.resign(*session.player, resign); }
  Problem handle(Session& session, const request::Leave& leave);
  Problem handle(Session& session, const request::Watch& watch);
  Problem handle(Session& session, const request::Replay& replay) { return game_queries_.replay(session, replay); }
  Problem handle(Session& session, const request::List& list) { return game_queries_.list(session, list); }
  Problem handle(Session& session, const request::Analyse& analyse) { return game_queries_.analyse(session, analyse); }
  Problem handle(Session& session, const request::Score& score) { return game_queries_.score(session, score); }
  Problem handle(Session& session, const request::Who& who);
  template <HandledBy<GameOffers> Kind>
  Problem handle(Session& session, const Kind& request) {
    return game_offers_.handle(session, request);
  }
  template <HandledBy<TournamentRequests> Kind>
  Problem handle(Session& session, const Kind& request) {
    return tournament_requests_.handle(session, request);
  }
  template <HandledBy<PlayerRequests> Kind>
  Problem handle(Session& session, const Kind& request) {
    return player_requests_.handle(session, request);
  }
  template <HandledBy<ClassRequests> Kind>
  Problem handle(Session& session, const Kind& request) {
    return class_requests_.handle(session, request);
  }
  template <HandledBy<Ladders> Kind>
  Problem handle(Session& session, const Kind& request) {
    return ladders_.handle(session, request);
  }

  // In meeting.cpp.
  Problem handle(Session& session, const request::Lobby& lobby);
  Problem handle(Session& session, const request::Play& play);
  Problem handle(Session& session, const request::Join& join);
  Problem handle(Session& session, const request::Challenge& challenge);
  Problem handle(Session& session, const request::Accept& accept);
  Problem handle(Session& session, const request::Decline& decline);
  Problem handle(Session& session, const request::Rematch& rematch);

  // In greeting.cpp.
  Problem greet_by_code(Session& session, const request::Hello& hello);
  Problem greet_by_name(Session& session, const request::Hello& hello);
  void greet_guest(Session& session, const Name& name, const std::optional<std::string>& token);
  void sign_in(Session& session, const Player& player, message::Welcome& answer);
  void welcome(Session& session, Players::Claim claim);

  void handle_events();
  void handle(const event::GameFinished& finished);
  void handle(const event::AnswerDue& due);
  void handle(const event::ResultCorrected& corrected) { ladders_.result_corrected(corrected); }
  void handle(const event::Renamed& renamed);
  void handle(const event::MembersChanged& changed);
  void handle(const event::ClassTournamentsChanged& changed) { class_tournaments_.announce(changed.class_id); }
  void handle(const event::TournamentDeleted& /*deleted*/) { ladders_.changed(); }
  void handle(const event::SignedOut& signed_out);

  void refuse(Session& session, const Error& error);
  void close(Session& session);

  // Declared in the order they depend on each other.
  Context context_;
  Outbox committed_;
  Players players_{context_};
  Classes classes_{context_, players_};
  Subscriptions subscriptions_;
  Admission admission_{context_, players_, classes_};
  GameAnnouncer announcer_{context_, subscriptions_};
  Referee referee_{context_, players_, subscriptions_, announcer_};
  GameOffers game_offers_{context_, referee_};
  Lobby lobby_{context_, players_, referee_};
  StandingsPublisher publisher_{context_, subscriptions_, referee_};
  TournamentRunner runner_{context_, players_, referee_, publisher_};
  GameQueries game_queries_{context_, players_, subscriptions_, announcer_, referee_, lobby_, runner_};
  FinishedTournaments finished_{context_};
  Entries entries_{context_, players_, lobby_, publisher_, runner_};
  TournamentRequests tournament_requests_{context_, classes_,   subscriptions_, announcer_, referee_,
                                          entries_, publisher_, runner_,        finished_};
  PlayerRequests player_requests_{context_, players_, classes_, entries_};
  ClassTournaments class_tournaments_{context_, classes_, publisher_, runner_};
  Ladders ladders_{context_, players_, classes_, finished_};
  ClassRequests class_requests_{context_, classes_, class_tournaments_, ladders_, finished_};
  Turns turns_;
  Instant arrived_;  ///< Of the request that is being served.
  std::unordered_map<ConnectionId, Session> sessions_;
};

}  // namespace ttt::server
