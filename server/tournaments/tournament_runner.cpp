#include "server/tournaments/tournament_runner.hpp"

#include <algorithm>

#include "server/runtime/answers.hpp"
#include "server/runtime/invariants.hpp"
#include "server/tournaments/tournament_report.hpp"
#include "server/tournaments/tournament_restorer.hpp"

namespace ttt::server {
namespace {

/// How long two arena players who have just met wait for someone else, before they meet again.
constexpr Millis wait_for_a_new_opponent{10'000};

/// How many pairings and forfeits one `advance` makes before it lets others have the hub's thread.
constexpr int work_at_once = 100;
constexpr int work_of_a_new_game = 4;  ///< Its players must be written to.

Leg leg_of(const LiveGame& live) {
  const Outcome outcome = live.game.outcome().value_or(Outcome{});
  if (outcome.reason == Reason::cancelled) return {};
  Leg leg{.game = live.header.id, .result = outcome.result, .forfeit = live.was_forfeited()};
  if (is_program_fault(outcome.reason)) leg.fault = outcome.reason;
  Mark mover = NOUGHT;
  for (const Move& move : live.game.moves()) leg.took[std::exchange(mover, other(mover))] += move.took;
  return leg;
}

/// A latecomer starts with this, and so is neither first nor last to be left waiting.
Millis usual_wait(const LiveTournament& tournament) {
  Millis total{};
  for (const LiveTournament::Presence& entrant : tournament.presence) total += entrant.waited;
  return total / std::max<std::ptrdiff_t>(std::ssize(tournament.presence) - 1, 1);
}

}  // namespace

void TournamentRunner::restore(std::set<GameId> games) {
  for (const TournamentId id : context_.storage.unfinished_tournaments()) {
    auto stored = context_.storage.tournament(id);
    if (!stored || stored->status == Status::finished) throw DamagedRecord("tournament", id, "differs from its index");
    LiveTournament& tournament = keep(std::move(*stored));
    for (const GameId game : restore_entrants(tournament, players_, referee_)) games.erase(game);
    referee_.set_paused(id, tournament.status == Status::paused);
    tournament.dormant = tournament.status != Status::open;
    // With only built-in players there is nobody to wait for.
    if (std::ranges::all_of(tournament.presence,
                            [](const auto& entrant) { return !entrant.player || entrant.player->bot; })) {
      wake(tournament);
      come_back_at(tournament, context_.now.steady);
    }
  }
  if (!games.empty()) throw DamagedRecord("game", *games.begin(), "is of a tournament that is not waiting for it");
}

LiveTournament& TournamentRunner::keep(Tournament tournament) {
  const auto release = [&jobs = context_.jobs](LiveTournament* released) {
    const std::unique_ptr<LiveTournament> owner(released);
    jobs.discard(std::make_shared<std::deque<Pairing>>(std::move(owner->pairings)));
  };
  const TournamentHold kept(new LiveTournament(std::move(tournament)), release);
  return *(tournaments_[kept->id] = kept);
}

TournamentHold TournamentRunner::create(TournamentHeader header) {
  header.id = context_.storage.last_tournament_id() + 1;
  header.created_at = context_.now.wall;
  const LiveTournament& tournament = keep({std::move(header)});
  save_status(tournament);
  return find(tournament.id);
}

void TournamentRunner::save_status(const LiveTournament& tournament) {
  context_.storage.save_tournament(tournament);
  referee_.set_paused(tournament.id, tournament.status == Status::paused);
  if (tournament.class_id != 0) context_.events.emplace_back(event::ClassTournamentsChanged{tournament.class_id});
}

TournamentHold TournamentRunner::find(TournamentId id) const {
  const auto found = tournaments_.find(id);
  return found != tournaments_.end() ? found->second : nullptr;
}

void TournamentRunner::enter(LiveTournament& tournament, std::size_t place, Entrant entrant, const PlayerHold& player) {
  const bool hides_it = player->class_id != 0 && tournament.audience == Audience::everyone;
  const bool takes_anothers_place = place < tournament.entrants.size();
  change_entrant(tournament, place, std::move(entrant));
  if (hides_it) {
    tournament.audience = Audience::entrants;
    context_.storage.save_tournament(tournament);
  }
  if (hides_it || takes_anothers_place) publisher_.drop_outsiders(tournament);
  if (const PlayerHold& gives_way = tournament.presence[place].player) gives_way->activity = activity::Idle{};
  tournament.presence[place] = {.player = player,
                                .rested_at = context_.now.steady,
                                .seen_in_round = tournament.round,
                                .waited = usual_wait(tournament)};
  player->activity = activity::Entered{&tournament, place, nullptr, tournament.entrants[place].name};
  wake(tournament);
  advance(tournament);
}

void TournamentRunner::change_entrant(LiveTournament& tournament, std::size_t index, Entrant entrant) {
  tournament.set_entrant(index, std::move(entrant));
  if (const PlayerHold& player = tournament.presence[index].player)
    player->doing<activity::Entered>()->name = tournament.entrants[index].name;
  context_.storage.save_entrant(tournament, index);
  publisher_.changed(tournament);
}

void TournamentRunner::set_roster(LiveTournament& tournament, std::vector<Name> roster) {
  tournament.roster = std::move(roster);
  context_.storage.save_roster(tournament);
  publisher_.changed(tournament);
}

void TournamentRunner::release(Player& player) {
  const activity::Entered entered = *player.doing<activity::Entered>();
  if (entered.game != nullptr) referee_.cancel(entered.game->header.id);
  withdraw(*find(entered.tournament->id), entered.entrant, false);
}

void TournamentRunner::dismiss(LiveTournament& tournament, std::size_t entrant, bool removed) {
  if (!tournament.presence[entrant].player) return withdraw(tournament, entrant, removed);
  const ConnectionId connection = tournament.presence[entrant].player->connection;
  if (LiveGame* live = tournament.presence[entrant].player->game()) live->ended_by_removal = true;
  withdraw(tournament, entrant, removed);
  if (connection == ConnectionId::none) return;
  message::TournamentOver over = ending_of(tournament, tournament.rows(), 0);
  if (!context_.viewer_on(connection).may_see(tournament)) over.standings.clear();  // They may be an impostor.
  context_.outbox.send(connection, over);
}

void TournamentRunner::withdraw(LiveTournament& tournament, std::size_t entrant, bool removed) {
  Entrant withdrawn = tournament.entrants[entrant];
  withdrawn.withdrawn = true;
  withdrawn.removed = removed;
  change_entrant(tournament, entrant, std::move(withdrawn));
  if (tournament.audience != Audience::everyone && (removed || !tournament.scoreboard().was_paired(entrant)))
    publisher_.drop_outsiders(tournament);
  if (const PlayerHold player = std::exchange(tournament.presence[entrant].player, nullptr)) {
    if (player->game() != nullptr) referee_.abandon(*player);
    player->activity = activity::Idle{};
  }
  advance(tournament);
}

void TournamentRunner::answer_with_standings(ConnectionId asker, const TournamentHold& tournament) {
  answer_due(context_, asker, [this, tournament](Session& session) {
    context_.outbox.send(session.connection, publisher_.standings(*tournament));
    return Problem();
  });
}

void TournamentRunner::set_status(LiveTournament& tournament, Status status) {
  count_time(tournament);
  if (tournament.status == Status::open && status == Status::running) {
    tournament.rounds = rounds_needed(tournament);
    tournament.next_round_at = context_.now.steady;
    if (tournament.format == Format::arena) tournament.round = 1;
  }
  if (status != Status::running) end_pairing(tournament);
  if (status == Status::finished) return finish(tournament);
  tournament.status = status;
  tournament.too_few_since.reset();
  save_status(tournament);
  if (status == Status::running) wake(tournament);
  advance(tournament);
}

void TournamentRunner::replace_leg(LiveTournament& tournament, LegPlace place, const Leg& leg) {
  const Leg old = tournament.leg_at(place);
  store_leg(tournament, place, leg);
  if (old.running()) referee_.cancel(old.game);
  context_.events.emplace_back(event::ResultCorrected{old.game, leg.result.value_or(Result::aborted)});
  end_pairing(tournament);
  tournament.unfinished.insert(place.pairing);
  come_back_at(tournament, context_.now.steady);
}

void TournamentRunner::play_again(LiveTournament& tournament, LegPlace place) {
  const auto& legs = tournament.pairings[place.pairing].legs;
  std::size_t last = place.number;
  while (last + 1 < legs.size() && legs[last + 1].forfeit && legs[last + 1].game == 0) ++last;
  for (std::size_t number = place.number; number <= last; ++number)
    replace_leg(tournament, {place.pairing, number}, {});
}

void TournamentRunner::erase(TournamentId id) {
  for (const PlayerHold& player : players_.held()) {
    if (player->missed_tournament == id) player->missed_tournament.reset();
  }
  context_.storage.delete_tournament(id);
  context_.events.emplace_back(event::TournamentDeleted{});
}

void TournamentRunner::game_finished(const LiveGame& live) {
  const auto found = tournaments_.find(live.header.setup.tournament);
  if (found == tournaments_.end()) return;  // The game was called off as its tournament ended.
  const TournamentHold tournament = found->second;
  for (const std::size_t index : tournament->unfinished) {
    const Pairing& pairing = tournament->pairings[index];
    const Leg* running = pairing.running();
    if (running == nullptr || running->game != live.header.id) continue;

    const auto number = static_cast<std::size_t>(running - pairing.legs.data());
    const Leg played = leg_of(live);
    store_leg(*tournament, {index, number}, played);
    // Whoever abandons a game gives up the rest of the pairing.
    const Mark stayed = winner(played.result.value_or(Result::tie));
    const bool abandoned = live.game.outcome()->reason == Reason::abandoned;
    for (auto next = tournament->next_leg(pairing); abandoned && next; next = tournament->next_leg(pairing)) {
      const Result result =
          stayed == EMPTY ? Result::aborted : win_for(pairing.mark_of(pairing.seats(number)[stayed], *next));
      store_leg(*tournament, {index, *next}, {.result = result, .forfeit = true});
    }
    for (const Mark mark : both_marks) {
      LiveTournament::Presence& entrant = tournament->presence[pairing.seats(0)[mark]];
      entrant.rested_at = context_.now.steady + tournament->pause;
      entrant.last_game = live.header.id;
      entrant.last_opening = live.game.opening();
    }
    break;
  }
  count_time(*tournament);
  if (tournament->format == Format::arena) context_.storage.save_tournament(*tournament);
  advance(*tournament);
}

void TournamentRunner::player_changed(const Player& player) {
  if (player.tournament() == 0) return;
  LiveTournament& tournament = *tournaments_.at(player.tournament());
  LiveTournament::Presence& presence = tournament.presence[player.doing<activity::Entered>()->entrant];
  presence.seen_in_round = tournament.round;
  presence.told.reset();
  if (player.online()) wake(tournament);
  come_back_at(tournament, context_.now.steady);
}

void TournamentRunner::wake(LiveTournament& tournament) {
  if (!tournament.dormant) return;
  count_time(tournament);
  tournament.dormant = false;
  tournament.lenient_until = context_.now.steady + context_.settings.grace;
  for (const std::size_t index : tournament.unfinished) {
    if (const Leg* leg = tournament.pairings[index].running()) referee_.wake(leg->game);
  }
}

void TournamentRunner::count_time(LiveTournament& tournament) {
  tournament.elapsed = tournament.elapsed_at(context_.now.steady);
  tournament.elapsed_until = context_.now.steady;
}

void TournamentRunner::come_back_at(LiveTournament& tournament, Instant when) {
  if (tournament.next_step.when().value_or(Instant::max()) <= when) return;
  tournament.next_step.set(context_.deadlines, when, [this, &tournament] { advance(*find(tournament.id)); });
}

void TournamentRunner::advance(LiveTournament& tournament) {
  if (tournament.status == Status::finished) return;
  count_time(tournament);
  publisher_.changed(tournament);
  work_left_ = work_at_once;
  if (tournament.ticking()) tournament.format == Format::arena ? advance_arena(tournament) : advance_rounds(tournament);
}

void TournamentRunner::advance_rounds(LiveTournament& tournament) {
  const Instant now = context_.now.steady;
  while (step_all(tournament) && tournament.unfinished.empty()) {
    if (tournament.round >= tournament.rounds) return finish(tournament);
    if (!tournament.next_round_at) tournament.next_round_at = now + tournament.pause;
    // The round is paired only when the break ends, so that late entries and corrections count.
    if (now < *tournament.next_round_at) return come_back_at(tournament, *tournament.next_round_at);
    if (tournament.format == Format::swiss) return pair_swiss_round(tournament);
    begin_round(tournament, pair_next_round(tournament));
    if (tournament.status == Status::finished) return;
  }
}

void TournamentRunner::pair_swiss_round(LiveTournament& tournament) {
  if (tournament.pairing_job.busy()) return;
  SwissField field(tournament, tournament.rows());
  const std::vector<bool> absent = tournament.absentees();
  const bool some_are_absent = std::erase_if(field.order, [&](std::size_t entrant) { return absent[entrant]; }) > 0;
  if (some_are_absent && field.order.size() < 2 && waits_for_absentees(tournament)) return;
  tournament.too_few_since.reset();
  context_.jobs.start(
      tournament.pairing_job, Lane::chores, {}, [field = std::move(field)](JobTools&) { return pair_swiss(field); },
      [this, id = tournament.id](std::vector<Pairing> round) {
        const TournamentHold paired = find(id);
        end_pairing(*paired);
        begin_round(*paired, std::move(round));
        advance(*paired);
      });
}

// With nobody to pair it would end, which a short failure of the network should not bring about.
bool TournamentRunner::waits_for_absentees(LiveTournament& tournament) {
  if (!tournament.too_few_since) tournament.too_few_since = context_.now.steady;
  const Instant until = *tournament.too_few_since + context_.settings.grace;
  if (context_.now.steady >= until) return false;
  come_back_at(tournament, until);
  return true;
}

// The round is paired, or what it would be paired from has changed.
void TournamentRunner::end_pairing(LiveTournament& tournament) {
  tournament.pairing_job.cancel();
  if (const ConnectionId starter = std::exchange(tournament.starter, ConnectionId::none); starter != ConnectionId::none)
    answer_with_standings(starter, find(tournament.id));
}

void TournamentRunner::begin_round(LiveTournament& tournament, std::vector<Pairing> round) {
  if (round.empty()) return finish(tournament);
  ++tournament.round;
  for (LiveTournament::Presence& entrant : tournament.presence) {
    if (entrant.player && entrant.player->online()) entrant.seen_in_round = tournament.round;
  }
  context_.storage.save_tournament(tournament);
  add_pairings(tournament, std::move(round));
  tournament.next_round_at.reset();
}

void TournamentRunner::advance_arena(LiveTournament& tournament) {
  const Instant now = context_.now.steady;
  if (tournament.elapsed >= tournament.length || tournament.pairings.size() >= limits::arena_pairings) {
    std::erase_if(tournament.unfinished,
                  [&](std::size_t index) { return tournament.pairings[index].running() == nullptr; });
    if (tournament.unfinished.empty()) finish(tournament);
    return;
  }
  come_back_at(tournament, now + tournament.length - tournament.elapsed);
  if (!step_all(tournament)) return;

  std::vector<bool> busy(tournament.entrants.size());
  for (const std::size_t index : tournament.unfinished)
    busy[tournament.pairings[index].first] = busy[*tournament.pairings[index].second] = true;
  std::vector<std::size_t> free;
  bool others_will_come = !tournament.unfinished.empty();
  for (std::size_t entrant = 0; entrant < busy.size(); ++entrant) {
    const PlayerHold& player = tournament.presence[entrant].player;
    const Instant rested_at = tournament.presence[entrant].rested_at;
    if (busy[entrant] || !player || !player->online()) continue;
    rested_at <= now ? free.push_back(entrant) : come_back_at(tournament, rested_at);
    others_will_come = others_will_come || rested_at > now;
  }
  if (free.size() < 2) return;
  // Of those who are free at the same time, the one who has waited least so far is left to wait.
  std::ranges::stable_sort(free, {}, [&](std::size_t entrant) {
    const LiveTournament::Presence& own = tournament.presence[entrant];
    return std::tuple(own.rested_at, -own.waited, tournament.history[entrant].pairings);
  });
  const Instant patience_ends = tournament.presence[free.front()].rested_at + wait_for_a_new_opponent;
  if (now < patience_ends) come_back_at(tournament, patience_ends);
  std::vector<Pairing> pairings = pair_arena(free, tournament.history, !others_will_come || now >= patience_ends);
  for (const Pairing& pairing : pairings) {
    for (const Mark mark : both_marks) {
      LiveTournament::Presence& paired = tournament.presence[pairing.seats(0)[mark]];
      paired.waited += now - paired.rested_at;
    }
  }
  add_pairings(tournament, std::move(pairings));
  step_all(tournament);
}

// False if it stopped short, and will go on shortly.
bool TournamentRunner::step_all(LiveTournament& tournament) {
  for (auto index = tournament.unfinished.begin(); index != tournament.unfinished.end() && work_left_ > 0;) {
    step(tournament, *index);
    index = tournament.finished(tournament.pairings[*index]) ? tournament.unfinished.erase(index) : std::next(index);
  }
  if (work_left_ <= 0) come_back_at(tournament, context_.now.steady);
  return work_left_ > 0;
}

// Starts a pairing's next game if it is due, or forfeits what a withdrawn player has left.
void TournamentRunner::step(LiveTournament& tournament, std::size_t pairing_index) {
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
    return due > context_.now.steady ? come_back_at(tournament, due) : start_leg(tournament, pairing_index, *number);
  }
}

void TournamentRunner::start_leg(LiveTournament& tournament, std::size_t pairing_index, std::size_t number) {
  const Pairing& pairing = tournament.pairings[pairing_index];
  const ByMark<std::size_t> entrants = pairing.seats(number);
  const ByMark<PlayerHold> seats{tournament.presence[entrants.nought].player,
                                 tournament.presence[entrants.cross].player};
  const int count = static_cast<int>(number) + 1;
  const Series series{
      count,
      count > tournament.terms.games ? tournament.terms.games + tie_break_games : tournament.terms.games,
      {pairing.points(entrants.nought), pairing.points(entrants.cross)}};
  const Millis leniency = tournament.lenient_until - context_.now.steady;

  const Setup setup{.terms = tournament.terms,
                    .tournament = tournament.id,
                    .tournament_name = tournament.name.text,
                    .pace = tournament.pace};
  const GameId game =
      referee_.start(setup, series, seats, leniency <= Millis{}, opening_to_repeat(tournament, pairing, number));
  store_leg(tournament, {pairing_index, number}, {.game = game});
  work_left_ -= work_of_a_new_game;
  const Millis wait = std::max(leniency, std::min<Millis>(limits::absent_wait, context_.settings.grace));
  for (const Mark mark : both_marks) {
    if (!seats[mark]->online()) referee_.start_grace(*seats[mark], wait);
  }
}

// Empty if the leg's twin has not been played. The store is read only after a restart, or for a game played again.
std::vector<Cell> TournamentRunner::opening_to_repeat(const LiveTournament& tournament, const Pairing& pairing,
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

void TournamentRunner::add_pairings(LiveTournament& tournament, std::vector<Pairing> pairings) {
  for (Pairing& pairing : pairings) {
    tournament.add_pairing(std::move(pairing));
    context_.storage.save_pairing(tournament, tournament.pairings.size() - 1);
    --work_left_;
  }
}

void TournamentRunner::store_leg(LiveTournament& tournament, LegPlace place, const Leg& leg) {
  tournament.set_leg(place, leg);
  context_.storage.save_leg(tournament.id, place, leg);
  --work_left_;
}

void TournamentRunner::finish(LiveTournament& tournament) {
  for (const std::size_t index : tournament.unfinished) {
    const Pairing& pairing = tournament.pairings[index];
    const Leg* leg = pairing.running();
    if (leg == nullptr) continue;
    referee_.cancel(leg->game);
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

bool TournamentRunner::has_entrant(const Player& player) const {
  const auto found = tournaments_.find(player.tournament());
  return found != tournaments_.end() &&
         found->second->presence.at(player.doing<activity::Entered>()->entrant).player.get() == &player;
}

void TournamentRunner::check_invariants() const {
  for (const auto& [id, tournament] : tournaments_) {
    invariant(tournament->status != Status::finished, "a live tournament is unfinished");
    invariant(tournament->scoreboard() == Scoreboard(*tournament), "the scoreboard follows from the pairings");
    for (std::size_t entrant = 0; entrant < tournament->entrants.size(); ++entrant) {
      const PlayerHold& player = tournament->presence.at(entrant).player;
      invariant(tournament->entrants[entrant].withdrawn == !player, "an entrant is held until withdrawn");
      invariant(!player || player->tournament() == id, "an entrant is entered");
      invariant(!player || player->id == tournament->entrants[entrant].player, "an entrant is its player");
    }
    for (std::size_t index = 0; index < tournament->pairings.size(); ++index) {
      const Leg* leg = tournament->pairings[index].running();
      if (leg == nullptr) continue;
      invariant(tournament->unfinished.contains(index), "a pairing with a running game is unfinished");
      invariant(referee_.find(leg->game) != nullptr, "a running leg has its game");
    }
  }
}

}  // namespace ttt::server
