#include "server/hub/parts.hpp"

#include <limits>
#include <ranges>

#include "common/protocol/one_of.hpp"
#include "server/ladders/rated_games.hpp"

namespace ttt::server {
namespace {

Problem check_access(const Session& session, Access access) {
  if (access == Access::anyone) return std::nullopt;
  if (session.is_worker != (access == Access::worker)) {
    return Error{ErrorCause::needs_worker_key, session.is_worker ? "A worker may ask only about its own jobs."
                                                                 : R"(That is for a worker. See "worker_hello".)"};
  }
  if (session.is_worker) return std::nullopt;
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

// A worker's bot in the finals may play there, and do nothing else.
template <class Kind>
bool is_allowed_to_a_seat(const Session& session, const Kind& request) {
  if constexpr (std::same_as<Kind, request::Enter> || std::same_as<Kind, request::Standings>) {
    return name_key(request.tournament) == session.seated_in.value().key;
  } else if constexpr (std::same_as<Kind, request::Replay>) {
    return session.player && session.player->game() != nullptr && request.game == session.player->game()->header.id;
  } else {
    return std::same_as<Kind, request::Move> || std::same_as<Kind, request::Resign> ||
           std::same_as<Kind, request::Ping>;
  }
}

/// A kind that none of the parts handles does not compile.
template <class Kind, class Part, class... Others>
Problem give_to_its_part(Session& session, const Kind& request, Part& first, Others&... others) {
  if constexpr (Handles<Part, Kind>) {
    return first.handle(session, request);
  } else {
    return give_to_its_part(session, request, others...);
  }
}

// A request goes to the first part that has a `handle` for its kind.
template <class Kind>
Problem hand_over(Parts& parts, Session& session, const Kind& request) {
  if (auto problem = check_access(session, Kind::access)) return problem;
  if (session.seated_in && !is_allowed_to_a_seat(session, request))
    return Error{ErrorCause::only_for_its_seat, "A ticket lets a bot play in its own tournament, and nothing else."};
  if constexpr (std::same_as<Kind, request::Watch> || std::same_as<Kind, request::Leave>) {
    if (request.tournament) return parts.tournament_requests.handle(session, request);
  }
  CourseworkParts& coursework = parts.coursework;
  return give_to_its_part(session, request, parts.games.referee, parts.games.offers, parts.game_queries,
                          parts.evaluations, parts.lobby_requests, parts.watch_requests, parts.tournament_requests,
                          parts.class_requests, coursework.drafts, coursework.puzzle_requests, coursework.uploads,
                          coursework.workers, coursework.assignment_requests, coursework.finals_requests,
                          coursework.hand_in_requests, coursework.result_requests, parts.ladder_requests,
                          parts.player_requests, parts.own_requests, parts.transfers, parts.greeter);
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
  context.events.emplace_back(event::WorkChanged{});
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
        coursework.assignments.drop_those_of_deleted_classes();
      },
      [&](const event::Renamed& renamed) {
        context.outbox.send(renamed.player->connection, message::Renamed{renamed.player->name.text});
      },
      [&](const event::MembersChanged& changed) {
        class_tournaments.members_changed(changed.class_id);
        coursework.assignments.members_changed(changed.class_id);
      },
      [&](const event::ClassTournamentsChanged& changed) {
        class_tournaments.announce(changed.class_id);
        context.events.emplace_back(event::WorkChanged{});
      },
      [&](const event::WorkChanged&) { coursework.workers.give_out(); },
      [&](const event::CodeChanged& changed) { class_tournaments.lift_removals(*classes.member(changed.person)); },
      [](const event::AnswerDue&) {},
      [](const event::SignedOut&) {},
  });
}

}  // namespace ttt::server
