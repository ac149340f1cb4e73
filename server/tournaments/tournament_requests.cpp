#include "server/tournaments/tournament_requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/runtime/answers.hpp"
#include "server/tournaments/tournament_report.hpp"
#include "server/tournaments/tournament_settings.hpp"

namespace ttt::server {
namespace {

Problem check_status(const LiveTournament& tournament, std::initializer_list<Status> allowed) {
  if (std::ranges::find(allowed, tournament.status) != allowed.end()) return std::nullopt;
  return Error{ErrorCause::wrong_status,
               fmt::format("That cannot be done while the tournament is {}.", word(tournament.status)),
               {.tournament = tournament.name.text, .status = tournament.status}};
}

/// By the name in the standings, or else by the player's own, or else one who has withdrawn.
std::optional<std::size_t> entrant_to_remove(const LiveTournament& tournament, const Name& name) {
  std::optional<std::size_t> by_own_name;
  std::optional<std::size_t> withdrawn;
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.entrants[index];
    const PlayerHold& player = tournament.presence[index].player;
    if (player && entrant.name.key == name.key) return index;
    if (player && player->name.key == name.key) by_own_name = index;
    if (!player && !entrant.removed && entrant.name.key == name.key) withdrawn = index;
  }
  return by_own_name ? by_own_name : withdrawn;
}

}  // namespace

Checked<TournamentHold> TournamentRequests::find(const std::string& tournament_name) const {
  const auto name = parse_name_field("tournament", tournament_name);
  if (!name) return name.error();
  const auto id = context_.storage.tournament_named(name->key);
  if (!id) return no_such_tournament();
  if (TournamentHold unfinished = runner_.find(*id)) return unfinished;
  return std::make_shared<LiveTournament>(Tournament{{.id = *id, .name = *name, .status = Status::finished}});
}

Checked<TournamentHold> TournamentRequests::find_to_show(const Session& session,
                                                         const std::string& tournament_name) const {
  auto found = find(tournament_name);
  if (found && !session.viewer.may_see(**found)) return not_for_outsiders("tournament");
  return found;
}

Problem TournamentRequests::change(Session& session, const std::string& tournament_name,
                                   const std::function<Problem(LiveTournament&)>& change) {
  const auto found = find(tournament_name);
  if (!found) return found.error();
  LiveTournament& tournament = **found;
  const bool was_open = tournament.status == Status::open;
  Problem problem;
  context_.outbox.before_answering([&] { problem = change(tournament); });
  if (problem) return problem;
  postpone_answer(context_, session);
  if (was_open && tournament.pairing_job.busy()) {
    tournament.starter = session.connection;
  } else {
    publisher_.answer_with_standings(session.connection, *found);
  }
  return std::nullopt;
}

Problem TournamentRequests::handle(Session& session, const request::Enter& enter) {
  const auto found = find(enter.tournament);
  if (!found) return found.error();
  LiveTournament& tournament = **found;
  if (tournament.status == Status::finished) return finished_.enter(session, tournament.id);
  const auto picked = parse_optional_name("name", enter.name);
  return picked ? entries_.enter(tournament, session.player, *picked) : picked.error();
}

Problem TournamentRequests::handle(Session& session, const request::Leave& leave) {
  const auto found = find(leave.tournament.value());
  if (!found) return found.error();
  LiveTournament& tournament = **found;
  games_.subscriptions.remove(session.connection, Topic::tournament(tournament.id));
  context_.outbox.send(session.connection, message::Left{});
  if (session.player && session.player->tournament() == tournament.id)
    runner_.withdraw(tournament, *tournament.entrant_of(session.player->id), false);
  return std::nullopt;
}

Problem TournamentRequests::handle(Session& session, const request::Watch& watch) {
  const auto found = find_to_show(session, watch.tournament.value());
  if (!found) return found.error();
  const LiveTournament& tournament = **found;
  if (tournament.status == Status::finished) return finished_.standings(session, tournament.id);
  if (auto problem = games_.subscriptions.add(session.connection, Topic::tournament(tournament.id))) return problem;
  context_.outbox.send(session.connection, publisher_.standings(tournament));
  for (const std::size_t index : tournament.unfinished) {
    const Leg* leg = tournament.pairings[index].running();
    const LiveGame* live = leg != nullptr ? games_.running.find(leg->game) : nullptr;
    if (live != nullptr && live->mark_of(session.connection) == EMPTY)
      games_.announcer.show(session.connection, *live, false);
  }
  return std::nullopt;
}

Problem TournamentRequests::handle(Session& session, const request::Standings& standings) {
  const auto found = find_to_show(session, standings.tournament);
  if (!found) return found.error();
  const LiveTournament& tournament = **found;
  if (tournament.status == Status::finished) return finished_.standings(session, tournament.id);
  return context_.answer(session, publisher_.standings(tournament));
}

Problem TournamentRequests::handle(Session& session, const request::Tournaments& tournaments) {
  const auto needs_a_code = [&](const auto& entry) {
    const LiveTournament& each = *entry.second;
    return !session.viewer.may_see_class(each.class_id) && each.takes_entries() && each.status != Status::paused;
  };
  const bool others_need_a_code = session.member == 0 && std::ranges::any_of(runner_.unfinished(), needs_a_code);
  std::map<TournamentId, FinishedTournaments::Unfinished> unfinished;
  for (const auto& [id, each] : runner_.unfinished()) unfinished[id] = {fields_of(each->terms), each->created_at};
  return finished_.list(session, tournaments, others_need_a_code, std::move(unfinished));
}

Problem TournamentRequests::handle(Session& session, const request::Results& results) {
  if (auto problem = check_range("from", results.from, 1, std::numeric_limits<int>::max())) return problem;
  const auto found = find_to_show(session, results.tournament);
  if (!found) return found.error();
  const LiveTournament& tournament = **found;
  const auto from = static_cast<std::size_t>(results.from.value_or(1) - 1);
  if (tournament.status == Status::finished) return finished_.results(session, tournament.id, from);
  return context_.answer(session, results_of(tournament, from, limits::listed_results));
}

Checked<TournamentHold> TournamentRequests::create_tournament(const request::CreateTournament& create) {
  auto header = header_of(create);
  if (!header) return header.error();
  if (create.class_name) {
    const auto found = classes_.named("class", *create.class_name);
    if (!found) return found.error();
    header->class_id = (*found)->id;
    header->audience = Audience::school_class;
    header->class_name = (*found)->name.text;
    header->roster = (*found)->names();
  }
  if (context_.storage.tournament_named(header->name.key))
    return Error{ErrorCause::tournament_exists,
                 "A tournament has that name already. Choose another.",
                 {.tournament = header->name.text}};
  if (runner_.unfinished().size() >= limits::unfinished_tournaments) {
    return limit_error(ErrorCause::too_many_tournaments, limits::unfinished_tournaments,
                       "There may be {} unfinished tournaments. End one first.");
  }
  finished_.changed();  // The new one may get the id of one that was pruned.
  return runner_.create(std::move(*header));
}

Problem TournamentRequests::create_and_answer(Session& session, const request::CreateTournament& create) {
  const auto created = create_tournament(create);
  if (!created) return created.error();
  return context_.answer(session, publisher_.standings(**created));
}

Problem TournamentRequests::handle(Session& session, const request::CreateTournament& create) {
  if (!create.like) return create_and_answer(session, create);
  if (auto problem = check_leaves_settings_to_like(create)) return problem;
  if (const auto name = parse_name_field("like", *create.like); !name) return name.error();
  const auto earlier = find(*create.like);
  if (!earlier) return earlier.error();
  const auto create_with = [this, create](Session& asker,
                                          const Checked<request::CreateTournament>& settings) -> Problem {
    if (!settings) return settings.error();
    request::CreateTournament again = *settings;
    again.tournament = create.tournament;
    again.format = create.format;
    return create_and_answer(asker, again);
  };
  if ((*earlier)->status != Status::finished) return create_with(session, settings_of(**earlier));
  return finished_.read_settings(session, (*earlier)->id, create_with);
}

Problem TournamentRequests::handle(Session& session, const request::StartTournament& start) {
  return change(session, start.tournament, [&](LiveTournament& tournament) -> Problem {
    if (auto problem = check_status(tournament, {Status::open})) return problem;
    if (tournament.active_entrants().size() < 2)
      return Error{ErrorCause::too_few_entrants,
                   "A tournament needs two entrants to start. Wait for more, or add a bot.",
                   {.least = 2}};
    runner_.set_status(tournament, Status::running);
    return std::nullopt;
  });
}

Problem TournamentRequests::move_to(Session& session, const std::string& tournament_name, Status status) {
  return change(session, tournament_name, [&](LiveTournament& tournament) {
    Problem problem = status == Status::finished
                          ? check_status(tournament, {Status::open, Status::running, Status::paused})
                          : check_status(tournament, {Status::running, Status::paused});
    if (!problem) runner_.set_status(tournament, status);
    return problem;
  });
}

Problem TournamentRequests::handle(Session& session, const request::PauseTournament& pause) {
  return move_to(session, pause.tournament, Status::paused);
}
Problem TournamentRequests::handle(Session& session, const request::ResumeTournament& resume) {
  return move_to(session, resume.tournament, Status::running);
}
Problem TournamentRequests::handle(Session& session, const request::EndTournament& end) {
  return move_to(session, end.tournament, Status::finished);
}

Problem TournamentRequests::handle(Session& session, const request::DeleteTournament& erase) {
  const auto found = find(erase.tournament);
  if (!found) return found.error();
  postpone_answer(context_, session);
  (*found)->is_being_deleted = true;
  if ((*found)->status != Status::finished) runner_.set_status(**found, Status::finished);
  // The endings of its running games come first, so that they store nothing more of it.
  answer_due(context_, session.connection, [this, id = (*found)->id](Session& asker) {
    runner_.erase(id);
    return context_.answer(asker, message::Done{});
  });
  return std::nullopt;
}

Problem TournamentRequests::handle(Session& session, const request::AddBot& add) {
  return change(session, add.tournament,
                [&](LiveTournament& tournament) { return entries_.add_bot(tournament, add.bot); });
}

Problem TournamentRequests::handle(Session& session, const request::AddToRoster& add) {
  return change(session, add.tournament, [&](LiveTournament& tournament) -> Problem {
    if (auto problem = check_status(tournament, {Status::open, Status::running, Status::paused})) return problem;
    const auto names = parse_name_list("names", add.names);
    return names ? entries_.add_to_roster(tournament, *names) : names.error();
  });
}

Problem TournamentRequests::handle(Session& session, const request::RemovePlayer& remove) {
  return change(session, remove.tournament, [&](LiveTournament& tournament) -> Problem {
    if (auto problem = check_status(tournament, {Status::open, Status::running, Status::paused})) return problem;
    const auto name = parse_name_field("player", remove.player);
    if (!name) return name.error();
    const auto entrant = entrant_to_remove(tournament, *name);
    if (!entrant)
      return Error{ErrorCause::no_such_player, "Nobody of that name is in the tournament.", {.player = name->text}};
    runner_.dismiss(tournament, *entrant, true);
    return std::nullopt;
  });
}

Problem TournamentRequests::handle(Session& session, const request::ReadmitPlayer& readmit) {
  return change(session, readmit.tournament, [&](LiveTournament& tournament) -> Problem {
    if (auto problem = check_status(tournament, {Status::open, Status::running, Status::paused})) return problem;
    const auto name = parse_name_field("player", readmit.player);
    return name ? entries_.readmit(tournament, *name) : name.error();
  });
}

Problem TournamentRequests::handle(Session& session, const request::CorrectResult& correct) {
  if (const auto found = find(correct.tournament); found && (*found)->status == Status::finished)
    return finished_.correct_result(session, (*found)->id, correct);
  return change(session, correct.tournament, [&](LiveTournament& tournament) -> Problem {
    const auto place = find_leg(tournament, correct);
    if (!place) return place.error();
    runner_.replace_leg(tournament, *place, tournament.leg_at(*place).corrected_to(correct.result));
    return std::nullopt;
  });
}

Problem TournamentRequests::handle(Session& session, const request::PlayAgain& again) {
  return change(session, again.tournament, [&](LiveTournament& tournament) -> Problem {
    if (auto problem = check_status(tournament, {Status::running, Status::paused})) return problem;
    const auto place = find_leg(tournament, again);
    if (!place) return place.error();
    runner_.play_again(tournament, *place);
    return std::nullopt;
  });
}

}  // namespace ttt::server
