#include "server/assignments/finals_requests.hpp"

#include <fmt/core.h>

namespace ttt::server {
namespace {

/// Slow enough for a class to follow the games on a projector.
constexpr int finals_pace_ms = 500;

/// The assignment's name is shortened if that would be too long.
std::string name_for_finals(const std::string& assignment, int number) {
  const std::string ending = number == 1 ? " finals" : fmt::format(" finals {}", number);
  std::string name = assignment;
  while (!name.empty() && !parse_name_field("tournament", name + ending)) name.pop_back();
  return name + ending;
}

}  // namespace

Checked<TournamentHold> FinalsRequests::create_finals(const Assignment& assignment,
                                                      const std::string& tournament_name) {
  request::CreateTournament create{{tournament_name}, Format::swiss, assignment.scheme.terms};
  create.terms.clock.reset();
  create.terms.games.reset();
  create.terms.openings = create.terms.openings.value_or(usual_opening_plies(resolve(create.terms)->rules));
  create.pace_ms = finals_pace_ms;
  create.class_name = finder_.heading_of(assignment).class_name;
  return tournament_requests_.create_tournament(create);
}

Checked<TournamentHold> FinalsRequests::usual_finals(const Assignment& assignment) {
  if (TournamentHold unfinished = tournaments_.find(assignment.finals)) return unfinished;
  for (int number = 1;; ++number) {
    auto created = create_finals(assignment, name_for_finals(assignment.name.text, number));
    if (created || created.error().cause != ErrorCause::tournament_exists) return created;
  }
}

Checked<TournamentHold> FinalsRequests::finals_named(const Assignment& assignment, const std::string& tournament_name) {
  const auto name = parse_name_field("tournament", tournament_name);
  if (!name) return name.error();
  const auto id = context_.storage.tournament_named(name->key);
  if (!id) return create_finals(assignment, tournament_name);
  TournamentHold finals = tournaments_.find(*id);
  if (!finals || finals->class_id != assignment.class_id) {
    return Error{ErrorCause::tournament_exists,
                 "The tournament of that name is over, or is not for the assignment's class. Choose another name.",
                 {.tournament = name->text}};
  }
  if (finals->terms.rules != resolve(assignment.scheme.terms)->rules)
    return field_error(ErrorCause::wrong_value, "tournament", "must be on the assignment's own board");
  return finals;
}

Problem FinalsRequests::handle(Session& session, const request::SeatHandIns& seat) {
  const auto found = finder_.assignment(session, seat);
  if (!found) return found.error();
  Assignment& assignment = **found;
  if (assignment.league.pairings() == 0)
    return Error{ErrorCause::too_few_entrants, "Nobody has handed in a bot that can play."};
  const auto finals = seat.tournament ? finals_named(assignment, *seat.tournament) : usual_finals(assignment);
  if (!finals) return finals.error();
  assignment.finals = (*finals)->id;
  queue_.forget_troubles(JobKind::seat, assignment.id);
  assignments_.save(assignment);
  return context_.answer(session, message::Done{});
}

}  // namespace ttt::server
