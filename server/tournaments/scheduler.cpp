#include "server/tournaments/scheduler.hpp"

#include <algorithm>

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

/// How long two arena players who have just met wait for someone else, before they meet again.
constexpr Millis wait_for_a_new_opponent{10'000};

/// How many pairings and forfeits one `advance` makes before it lets others have the hub's thread.
constexpr int work_at_once = 100;
constexpr int work_of_a_new_game = 4;  ///< Its players must be written to.

}  // namespace

void Scheduler::wake(LiveTournament& tournament) {
  if (!tournament.dormant) return;
  tournament.count_time(context_.now.steady);
  tournament.dormant = false;
  tournament.lenient_until = context_.now.steady + context_.settings.grace;
  for (const std::size_t index : tournament.unfinished) {
    if (const Leg* leg = tournament.pairings[index].running()) games_.absences.wake(*games_.running.find(leg->game));
  }
}

void Scheduler::advance_at(LiveTournament& tournament, Instant when) {
  if (tournament.next_step.when().value_or(Instant::max()) <= when) return;
  tournament.next_step.set(context_.deadlines, when, [this, &tournament] {
    const TournamentHold held = tournaments_.at(tournament.id);
    advance(*held);
  });
}

void Scheduler::advance(LiveTournament& tournament) {
  if (tournament.status == Status::finished) return;
  tournament.count_time(context_.now.steady);
  publisher_.changed(tournament);
  work_left_ = work_at_once;
  if (!tournament.ticking()) return;
  if (tournament.format == Format::arena) {
    advance_arena(tournament);
  } else {
    advance_rounds(tournament);
  }
}

void Scheduler::advance_rounds(LiveTournament& tournament) {
  const Instant now = context_.now.steady;
  while (tournament.status != Status::finished && advance_pairings(tournament) && tournament.unfinished.empty()) {
    if (tournament.round >= tournament.rounds) {
      finish(tournament);
      return;
    }
    if (!tournament.next_round_at) tournament.next_round_at = now + tournament.pause;
    // The round is paired only when the break ends, so that late entries and corrections count.
    if (now < *tournament.next_round_at) {
      advance_at(tournament, *tournament.next_round_at);
      return;
    }
    if (tournament.format == Format::swiss) {
      pair_swiss_round(tournament);
      return;
    }
    begin_round(tournament, pair_next_round(tournament));
  }
}

void Scheduler::pair_swiss_round(LiveTournament& tournament) {
  if (tournament.pairing_job.busy()) return;
  SwissField field(tournament, tournament.rows());
  const std::vector<bool> absent = tournament.absentees();
  const bool some_are_absent = std::erase_if(field.order, [&](std::size_t entrant) { return absent[entrant]; }) > 0;
  if (some_are_absent && field.order.size() < 2 && waits_for_absentees(tournament)) return;
  tournament.too_few_since.reset();
  context_.jobs.start(
      tournament.pairing_job, Lane::chores, {}, [field = std::move(field)](JobTools&) { return pair_swiss(field); },
      [this, id = tournament.id](std::vector<Pairing> round) {
        const TournamentHold paired = tournaments_.at(id);
        stop_pairing(*paired);
        begin_round(*paired, std::move(round));
        advance(*paired);
      });
}

// A Swiss with nobody to pair would end. It waits first, so that a short failure of the network does not end it.
bool Scheduler::waits_for_absentees(LiveTournament& tournament) {
  if (!tournament.too_few_since) tournament.too_few_since = context_.now.steady;
  const Instant until = *tournament.too_few_since + context_.settings.grace;
  if (context_.now.steady >= until) return false;
  advance_at(tournament, until);
  return true;
}

void Scheduler::stop_pairing(LiveTournament& tournament) {
  tournament.pairing_job.cancel();
  if (const ConnectionId starter = std::exchange(tournament.starter, ConnectionId::none); starter != ConnectionId::none)
    publisher_.answer_with_standings(starter, tournaments_.at(tournament.id));
}

void Scheduler::begin_round(LiveTournament& tournament, std::vector<Pairing> round) {
  if (round.empty()) {
    finish(tournament);
    return;
  }
  ++tournament.round;
  for (LiveTournament::Presence& entrant : tournament.presence) {
    if (entrant.player && entrant.player->online()) entrant.seen_in_round = tournament.round;
  }
  context_.storage.save_tournament(tournament);
  add_pairings(tournament, std::move(round));
  tournament.next_round_at.reset();
}

void Scheduler::advance_arena(LiveTournament& tournament) {
  const Instant now = context_.now.steady;
  if (tournament.elapsed >= tournament.length || tournament.pairings.size() >= limits::arena_pairings) {
    std::erase_if(tournament.unfinished,
                  [&](std::size_t index) { return tournament.pairings[index].running() == nullptr; });
    if (tournament.unfinished.empty()) finish(tournament);
    return;
  }
  advance_at(tournament, now + tournament.length - tournament.elapsed);
  if (!advance_pairings(tournament)) return;

  std::vector<bool> busy(tournament.entrants.size());
  for (const std::size_t index : tournament.unfinished) {
    for (const Mark mark : both_marks) busy[tournament.pairings[index].seats(0)[mark]] = true;
  }
  std::vector<std::size_t> free;
  bool others_will_come = !tournament.unfinished.empty();
  for (std::size_t entrant = 0; entrant < busy.size(); ++entrant) {
    const PlayerHold& player = tournament.presence[entrant].player;
    const Instant rested_at = tournament.presence[entrant].rested_at;
    if (busy[entrant] || !player || !player->online()) continue;
    if (rested_at <= now) {
      free.push_back(entrant);
    } else {
      advance_at(tournament, rested_at);
      others_will_come = true;
    }
  }
  if (free.size() < 2) return;
  // Of those who are free at the same time, the one who has waited least so far is left to wait.
  std::ranges::stable_sort(free, {}, [&](std::size_t entrant) {
    const LiveTournament::Presence& own = tournament.presence[entrant];
    return std::tuple(own.rested_at, -own.waited, tournament.history[entrant].pairings);
  });
  const Instant patience_ends = tournament.presence[free.front()].rested_at + wait_for_a_new_opponent;
  if (now < patience_ends) advance_at(tournament, patience_ends);
  std::vector<Pairing> pairings = pair_arena(free, tournament.history, !others_will_come || now >= patience_ends);
  for (const Pairing& pairing : pairings) {
    for (const Mark mark : both_marks) {
      LiveTournament::Presence& paired = tournament.presence[pairing.seats(0)[mark]];
      paired.waited += now - paired.rested_at;
    }
  }
  add_pairings(tournament, std::move(pairings));
  advance_pairings(tournament);
}

bool Scheduler::advance_pairings(LiveTournament& tournament) {
  for (auto index = tournament.unfinished.begin(); index != tournament.unfinished.end() && work_left_ > 0;) {
    advance_pairing(tournament, *index);
    index = tournament.finished(tournament.pairings[*index]) ? tournament.unfinished.erase(index) : std::next(index);
  }
  if (work_left_ <= 0) advance_at(tournament, context_.now.steady);
  return work_left_ > 0;
}

// Starts a pairing's next game if it is due, or forfeits what a withdrawn player has left.
void Scheduler::advance_pairing(LiveTournament& tournament, std::size_t pairing_index) {
  const Pairing& pairing = tournament.pairings[pairing_index];
  for (auto number = tournament.next_leg(pairing); number && pairing.running() == nullptr && work_left_ > 0;
       number = tournament.next_leg(pairing)) {
    const LiveTournament::Presence& nought = tournament.presence[pairing.seats(*number).nought];
    const LiveTournament::Presence& cross = tournament.presence[pairing.seats(*number).cross];
    if (!nought.player || !cross.player) {
      const Result result = nought.player || cross.player ? win_for(nought.player ? NOUGHT : CROSS) : Result::aborted;
      store_leg(tournament, {pairing_index, *number}, {.result = result, .forfeit = true});
      continue;
    }
    if (nought.player->game() != nullptr || cross.player->game() != nullptr) return;
    const Instant due = std::max(nought.rested_at, cross.rested_at);
    if (due > context_.now.steady) {
      advance_at(tournament, due);
    } else {
      start_leg(tournament, pairing_index, *number);
    }
    return;
  }
}

void Scheduler::start_leg(LiveTournament& tournament, std::size_t pairing_index, std::size_t number) {
  const Pairing& pairing = tournament.pairings[pairing_index];
  const ByMark<std::size_t> entrants = pairing.seats(number);
  const ByMark<PlayerHold> seats{tournament.presence[entrants.nought].player,
                                 tournament.presence[entrants.cross].player};
  const int count = static_cast<int>(number) + 1;
  const Series series{
      .number = count,
      .of = count > tournament.terms.games ? tournament.terms.games + tie_break_games : tournament.terms.games,
      .score = {pairing.points(entrants.nought), pairing.points(entrants.cross)}};
  const Millis leniency = tournament.lenient_until - context_.now.steady;

  const Setup setup{.terms = tournament.terms,
                    .tournament = tournament.id,
                    .tournament_name = tournament.name.text,
                    .pace = tournament.pace};
  const GameId game =
      games_.referee.start(setup, series, seats, leniency <= Millis{}, opening_to_repeat(tournament, pairing, number));
  store_leg(tournament, {pairing_index, number}, {.game = game});
  work_left_ -= work_of_a_new_game;
  const Millis wait = std::max(leniency, std::min<Millis>(limits::absent_wait, context_.settings.grace));
  for (const Mark mark : both_marks) {
    if (!seats[mark]->online()) games_.absences.start_grace(*seats[mark], wait);
  }
}

// Empty if the leg's twin has not been played. The store is read only after a restart, or for a game played again.
std::vector<Cell> Scheduler::opening_to_repeat(const LiveTournament& tournament, const Pairing& pairing,
                                               std::size_t number) {
  const auto twin = tournament.twin_of_leg(number);
  if (tournament.terms.openings == 0 || !twin || *twin >= pairing.legs.size()) return {};
  const GameId game = pairing.legs[*twin].game;
  if (game == 0) return {};
  const LiveTournament::Presence& entrant = tournament.presence[pairing.first];
  if (entrant.last_game == game) return entrant.last_opening;
  try {
    const auto record = context_.storage.game(game);
    if (record && record->header.setup.tournament == tournament.id) return game_of(*record).opening();
  } catch (const DamagedRecord& error) {
    context_.outbox.log(Notice::Kind::damage, damaged(error).message);
  }
  return {};
}

void Scheduler::add_pairings(LiveTournament& tournament, std::vector<Pairing> pairings) {
  for (Pairing& pairing : pairings) {
    tournament.add_pairing(std::move(pairing));
    context_.storage.save_pairing(tournament, tournament.pairings.size() - 1);
    --work_left_;
  }
}

void Scheduler::store_leg(LiveTournament& tournament, LegPlace place, const Leg& leg) {
  tournament.set_leg(place, leg);
  context_.storage.save_leg(tournament.id, place, leg);
  --work_left_;
}

void Scheduler::finish(LiveTournament& tournament) {
  for (const std::size_t index : tournament.unfinished) {
    const Pairing& pairing = tournament.pairings[index];
    const Leg* leg = pairing.running();
    if (leg == nullptr) continue;
    games_.running.cancel(leg->game);
    store_leg(tournament, {index, static_cast<std::size_t>(leg - pairing.legs.data())}, {});
  }
  tournament.end();
  save_status(tournament);
  players_.end_former_names(tournament);
  publisher_.publish_ending(tournament);
  for (LiveTournament::Presence& entrant : tournament.presence) {
    const PlayerHold player = std::exchange(entrant.player, nullptr);
    if (!player) continue;
    player->activity = activity::Idle{};
    if (player->online()) continue;
    player->missed_tournament = tournament.id;
    players_.save(*player);
  }
  tournament.next_step.cancel();
  tournament.next_publication.cancel();
  tournaments_.erase(tournament.id);
}

void Scheduler::save_status(const LiveTournament& tournament) {
  context_.storage.save_tournament(tournament);
  games_.clocks.set_paused(tournament.id, tournament.status == Status::paused);
  if (tournament.class_id != 0) context_.events.emplace_back(event::ClassTournamentsChanged{tournament.class_id});
}

}  // namespace ttt::server
