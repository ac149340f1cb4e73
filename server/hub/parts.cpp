#include "server/hub/parts.hpp"

#include <limits>
#include <ranges>

#include "common/protocol/one_of.hpp"
#include "server/ladders/rated_games.hpp"

namespace ttt::server {
namespace {

Problem check_access(const Session& session, Access access) {
  if (access == Access::anyone) return std::nullopt;
  if (!session.greeted) return Error{ErrorCause::hello_first, R"(Start with {"type":"hello","name":"your name"}.)"};
  if (access == Access::player && !session.player) {
    return Error{ErrorCause::guest_cannot_play, R"(A guest can only look on. Connect again without "guest".)"};
  }
  if (access == Access::admin && !session.viewer.admin) {
    return Error{ErrorCause::needs_admin_key, "That needs the server's admin key, and yours is missing or wrong."};
  }
  return std::nullopt;
}

template <class Part, class Kind>
concept Handles = requires(Part& part, Session& session, const Kind& request) { part.handle(session, request); };

// A request goes to the part that has a `handle` for its kind. A kind that no part handles does not compile.
template <class Kind>
Problem hand_over(Parts& parts, Session& session, const Kind& request) {
  if (auto problem = check_access(session, Kind::access)) return problem;
  if constexpr (std::same_as<Kind, request::Watch> || std::same_as<Kind, request::Leave>) {
    if (request.tournament) return parts.tournament_requests.handle(session, request);
  }
  if constexpr (Handles<Referee, Kind>) {
    return parts.games.referee.handle(session, request);
  } else if constexpr (Handles<GameOffers, Kind>) {
    return parts.games.offers.handle(session, request);
  } else if constexpr (Handles<GameQueries, Kind>) {
    return parts.game_queries.handle(session, request);
  } else if constexpr (Handles<LobbyRequests, Kind>) {
    return parts.lobby_requests.handle(session, request);
  } else if constexpr (Handles<WatchRequests, Kind>) {
    return parts.watch_requests.handle(session, request);
  } else if constexpr (Handles<TournamentRequests, Kind>) {
    return parts.tournament_requests.handle(session, request);
  } else if constexpr (Handles<ClassRequests, Kind>) {
    return parts.class_requests.handle(session, request);
  } else if constexpr (Handles<LadderRequests, Kind>) {
    return parts.ladder_requests.handle(session, request);
  } else if constexpr (Handles<PlayerRequests, Kind>) {
    return parts.player_requests.handle(session, request);
  } else {
    return parts.greeter.handle(session, request);
  }
}

}  // namespace

Parts::Parts(Context& shared) : context(shared) {
  const GameQuery unfinished{.finished = false, .with_private = true, .limit = std::numeric_limits<int>::max()};
  const std::vector<GameRecord> records = context.storage.games(unfinished);
  std::set<GameId> tournament_games;
  for (const GameRecord& record : records | std::views::reverse) {
    const LiveGame& live = games.absences.restore(record, players);
    lobby.game_restored(live);
    if (live.in_tournament()) tournament_games.insert(live.header.id);
  }
  runner.restore(std::move(tournament_games));
  for (const auto& [id, school_class] : classes.all()) class_tournaments.follow_names(id);
}

Problem Parts::dispatch(Session& session, const Request& request) {
  return request.visit([&](const auto& held) { return hand_over(*this, session, held); });
}

void Parts::handle(const Event& event) {
  event.visit(Overloaded{
      [&](const event::GameFinished& finished) {
        save_if_rated(context, *finished.game);
        if (finished.game->in_tournament()) {
          runner.game_finished(*finished.game);
        } else {
          lobby.game_finished(finished);
        }
      },
      [&](const event::ResultCorrected& corrected) {
        if (context.storage.correct_rated_game(corrected.game, corrected.result)) ladder_requests.changed();
      },
      [&](const event::GamesDeleted&) {
        ladder_requests.changed();
        finished_tournaments.changed();
      },
      [&](const event::Renamed& renamed) {
        context.outbox.send(renamed.player->connection, message::Renamed{renamed.player->name.text});
      },
      [&](const event::MembersChanged& changed) { class_tournaments.members_changed(changed.class_id); },
      [&](const event::ClassTournamentsChanged& changed) { class_tournaments.announce(changed.class_id); },
      [&](const event::CodeChanged& changed) { class_tournaments.lift_removals(*classes.member(changed.person)); },
      [](const event::AnswerDue&) {},
      [](const event::SignedOut&) {},
  });
}

}  // namespace ttt::server
