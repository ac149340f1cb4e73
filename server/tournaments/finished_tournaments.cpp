#include "server/tournaments/finished_tournaments.hpp"

#include "server/players/player.hpp"
#include "server/runtime/answers.hpp"
#include "server/tournaments/tournament_report.hpp"
#include "server/tournaments/tournament_settings.hpp"

namespace ttt::server {
namespace {

// A level pairing of a running knockout would play extra games, but one of a finished knockout cannot.
bool would_lose_its_winner(const Tournament& tournament, LegPlace place, const Leg& leg) {
  Pairing pairing = tournament.pairings[place.pairing];
  if (tournament.format != Format::knockout || !tournament.finished(pairing)) return false;
  pairing.legs[place.number] = leg;
  return !tournament.finished(pairing);
}

// A summary does not say who entered, so the winners are named only to those who need no entry to see the standings.
void add_details(message::TournamentHeading& heading, const TournamentSummary& summary, const Viewer& viewer) {
  heading.created_at = summary.created_at;
  heading.terms = fields_of(summary.terms);
  if (!viewer.may_see(Tournament{{.class_id = summary.class_id, .audience = summary.audience}})) return;
  heading.winners = summary.winners;
  heading.winner_count = summary.winner_count;
}

// Turns a function of a FinishedTournament into a read of the archive.
template <class Read>
auto reading(std::shared_ptr<TournamentCache> cache, const Viewer& viewer, TournamentId id, Read read) {
  using Result = std::invoke_result_t<Read, const FinishedTournament&>;
  return [viewer, id, cache = std::move(cache), read = std::move(read)](Archive& archive) -> Result {
    const FinishedTournament* over = cache->find(archive, id);
    if (over == nullptr) return no_such_tournament();
    if (!viewer.may_see(over->tournament)) return not_for_outsiders("tournament");
    return read(*over);
  };
}

}  // namespace

Error no_such_tournament() {
  return {ErrorCause::no_such_tournament, "There is no tournament of that name. Check its spelling."};
}

Error tournament_is_over() { return {ErrorCause::tournament_over, "That tournament is over."}; }

Problem FinishedTournaments::list(Session& session, const request::Tournaments& asked, bool others_need_a_code,
                                  std::map<TournamentId, Unfinished> unfinished) {
  const auto read = [viewer = session.viewer, cache = cache_, wants_details = asked.details.value_or(false),
                     others_need_a_code, unfinished = std::move(unfinished)](Archive& archive) {
    message::Tournaments listed{archive.tournament_headings(viewer, limits::listed_finished_tournaments)};
    for (message::TournamentHeading& heading : listed.tournaments) {
      if (const Unfinished* own = find_in(unfinished, heading.id)) {
        heading.terms = own->terms;
        if (wants_details) heading.created_at = own->created_at;
      } else if (wants_details && heading.status == Status::finished) {
        if (const TournamentSummary* summary = cache->summary(archive, heading.id))
          add_details(heading, *summary, viewer);
      }
    }
    if (others_need_a_code) listed.others_need_a_code = true;
    return Encoded{json_of(listed)};
  };
  return answer_from_history(context_, session, read);
}

Problem FinishedTournaments::standings(Session& session, TournamentId id) {
  const auto read = [](const FinishedTournament& over) -> Checked<Encoded> {
    return Encoded{json_of(standings_message(over.tournament, over.rows, {}))};
  };
  return answer_from_history(context_, session, reading(cache_, session.viewer, id, read));
}

Problem FinishedTournaments::results(Session& session, TournamentId id, std::size_t from) {
  const auto read = [from](const FinishedTournament& over) -> Checked<Encoded> {
    return Encoded{json_of(results_of(over.tournament, from, limits::listed_results))};
  };
  return answer_from_history(context_, session, reading(cache_, session.viewer, id, read));
}

Problem FinishedTournaments::enter(Session& session, TournamentId id) {
  const auto read = [viewer = session.viewer](const FinishedTournament& over) -> Checked<Encoded> {
    const PlayerId player = viewer.player;
    if (!over.tournament.entrant_of(player) || !viewer.may_see(over.tournament)) return tournament_is_over();
    return Encoded{json_of(message::Entered{{over.tournament.name.text}}),
                   json_of(ending_of(over.tournament, over.rows, player))};
  };
  return answer_from_history(context_, session, reading(cache_, {.admin = true}, id, read));
}

Problem FinishedTournaments::correct_result(Session& session, TournamentId id, const request::CorrectResult& correct) {
  using Correction = std::pair<LegPlace, Leg>;
  const auto read = [correct](const FinishedTournament& over) -> Checked<Correction> {
    const auto place = find_leg(over.tournament, correct);
    if (!place) return place.error();
    const Leg leg = over.tournament.leg_at(*place).corrected_to(correct.result);
    if (would_lose_its_winner(over.tournament, *place, leg)) {
      return field_error(ErrorCause::knockout_settled, "result",
                         "would leave the pairing level, and the knockout is over, so it cannot be played off");
    }
    return Correction{*place, leg};
  };
  const auto store = [this, id](Session& asker, const Checked<Correction>& correction) -> Problem {
    if (!correction) return correction.error();
    context_.storage.save_leg(id, correction->first, correction->second);
    context_.events.emplace_back(event::ResultCorrected{correction->second.game, *correction->second.result});
    changed();
    return standings(asker, id);
  };
  return read_history(context_, session, reading(cache_, session.viewer, id, read), store);
}

Problem FinishedTournaments::read_settings(
    Session& session, TournamentId id,
    const std::function<Problem(Session&, const Checked<request::CreateTournament>&)>& then) {
  const auto read = [](const FinishedTournament& over) { return settings_of(over.tournament); };
  return read_history(context_, session, reading(cache_, session.viewer, id, read), then);
}

void FinishedTournaments::tell_missed_ending(Session& session, TournamentId id) {
  const auto read = [player = session.player->id](const FinishedTournament& over) -> Checked<std::string> {
    return json_of(ending_of(over.tournament, over.rows, player));
  };
  const auto tell = [this](Session& asker, const Checked<std::string>& ending) {
    if (ending) context_.outbox.send_encoded(asker.connection, *ending);
    return Problem();  // Nothing was asked, so nothing can be refused.
  };
  read_history(context_, session, reading(cache_, session.viewer, id, read), tell);
}

}  // namespace ttt::server
