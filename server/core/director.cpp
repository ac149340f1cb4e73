#include "server/core/director.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

/// How long two arena players who have just met wait for someone else, before they meet again.
constexpr Millis wait_for_a_new_opponent{10'000};

Leg leg_of(const LiveGame& live) {
  const Outcome outcome = live.game.outcome().value_or(Outcome{});
  if (outcome.reason == Reason::cancelled) return {};
  Leg leg{.game = live.header.id, .result = outcome.result, .forfeit = outcome.reason == Reason::abandoned};
  Mark mover = NOUGHT;
  for (const Move& move : live.game.moves()) leg.took[std::exchange(mover, other(mover))] += move.took;
  return leg;
}

}  // namespace

void Director::restore() {
  for (const TournamentHeader& header : context_.storage.tournaments(true, limits::unfinished_tournaments)) {
    Contest& contest =
        *(contests_[header.id] = std::make_shared<Contest>(context_.storage.tournament(header.id).value()));
    contest.history.resize(contest.entrants.size());
    for (const Entrant& entrant : contest.entrants) {
      const PlayerHold player = entrant.withdrawn ? nullptr : players_.restore(entrant.player);
      contest.presence.push_back({player});
      if (player) player->tournament = contest.id;
    }
    for (std::size_t index = 0; index < contest.pairings.size(); ++index) note_pairing(contest, index);
    contest.dormant = contest.status != Status::open;
    // With only built-in players there is nobody to wait for.
    if (std::ranges::all_of(contest.presence,
                            [](const auto& entrant) { return !entrant.player || entrant.player->bot; })) {
      wake(contest);
      come_back_at(contest, context_.now.steady);
    }
  }
}

ContestHold Director::create(TournamentHeader header) {
  const auto newest = context_.storage.tournaments(false, 1);
  header.id = newest.empty() ? 1 : newest.front().id + 1;
  header.created_at = context_.now.wall;
  context_.storage.save_tournament(header);
  const auto contest = std::make_shared<Contest>(Tournament{std::move(header)});
  return contests_[contest->id] = contest;
}

ContestHold Director::find(TournamentId id) const {
  if (const auto found = contests_.find(id); found != contests_.end()) return found->second;
  auto stored = context_.storage.tournament(id);
  return stored ? std::make_shared<Contest>(std::move(*stored)) : nullptr;
}

void Director::enter(Contest& contest, const PlayerHold& player) {
  const std::size_t index = contest.entrant_of(player->id).value_or(contest.entrants.size());
  const std::size_t count = std::max(index + 1, contest.entrants.size());
  contest.entrants.resize(count);
  contest.presence.resize(count);
  contest.history.resize(count);
  contest.entrants[index] = {player->id, player->name};
  contest.presence[index] = {player, context_.now.steady};
  player->tournament = contest.id;
  context_.storage.save_entrant(contest, index);
  wake(contest);
  advance(contest);
}

void Director::withdraw(Contest& contest, std::size_t entrant, bool removed) {
  contest.entrants[entrant].withdrawn = true;
  contest.entrants[entrant].removed = removed;
  context_.storage.save_entrant(contest, entrant);
  if (const PlayerHold player = std::exchange(contest.presence[entrant].player, nullptr)) {
    player->tournament = 0;
    if (player->game != nullptr) referee_.abandon(*player);
  }
  advance(contest);
}

void Director::set_status(Contest& contest, Status status) {
  count_time(contest);
  if (contest.status == Status::open && status == Status::running) {
    contest.rounds = rounds_needed(contest);
    contest.next_round_at = context_.now.steady;
    if (contest.format == Format::arena) contest.round = 1;
  }
  if (status == Status::finished) return finish(contest);
  contest.status = status;
  context_.storage.save_tournament(contest);
  if (status == Status::running) wake(contest);
  advance(contest);
}

void Director::replace_leg(Contest& contest, std::size_t pairing, std::size_t number, const Leg& leg) {
  const Leg old = contest.pairings[pairing].legs[number];
  store_leg(contest, pairing, number, leg);
  if (old.running()) referee_.cancel(old.game);
  if (contest.status == Status::finished) return;
  contest.unfinished.insert(pairing);
  come_back_at(contest, context_.now.steady);
}

void Director::game_over(const LiveGame& live) {
  const ContestHold contest = contests_.at(live.header.setup.tournament);
  for (const std::size_t index : contest->unfinished) {
    const Pairing& pairing = contest->pairings[index];
    const Leg* running = pairing.running();
    if (running == nullptr || running->game != live.header.id) continue;

    const auto number = static_cast<std::size_t>(running - pairing.legs.data());
    const Leg played = leg_of(live);
    store_leg(*contest, index, number, played);
    // Whoever abandons a game gives up the rest of the pairing.
    const Mark stayed = winner(played.result.value_or(Result::tie));
    for (auto next = contest->next_leg(pairing); played.forfeit && next; next = contest->next_leg(pairing)) {
      const Result result =
          stayed == EMPTY ? Result::aborted : win_for(pairing.mark_of(pairing.seats(number)[stayed], *next));
      store_leg(*contest, index, *next, {.result = result, .forfeit = true});
    }
    for (const Mark mark : both_marks)
      contest->presence[pairing.seats(0)[mark]].rested_at = context_.now.steady + contest->pause;
    break;
  }
  count_time(*contest);
  if (contest->format == Format::arena) context_.storage.save_tournament(*contest);
  // Not at once: the caller may be in the middle of changing this tournament.
  come_back_at(*contest, context_.now.steady);
}

void Director::player_changed(const Player& player) {
  if (player.tournament == 0) return;
  Contest& contest = *contests_.at(player.tournament);
  const std::size_t entrant = contest.entrant_of(player.id).value();
  contest.entrants[entrant].name = player.name;
  contest.presence[entrant].told.reset();
  if (player.online()) wake(contest);
  come_back_at(contest, context_.now.steady);
}

void Director::wake(Contest& contest) {
  if (!contest.dormant) return;
  count_time(contest);
  contest.dormant = false;
  contest.lenient_until = context_.now.steady + context_.settings.grace;
  for (const std::size_t index : contest.unfinished) {
    if (const Leg* leg = contest.pairings[index].running()) referee_.wake(leg->game);
  }
}

void Director::count_time(Contest& contest) {
  contest.elapsed = contest.elapsed_at(context_.now.steady);
  contest.elapsed_until = context_.now.steady;
}

void Director::come_back_at(Contest& contest, Instant when) {
  if (contest.next_step.when().value_or(Instant::max()) <= when) return;
  contest.next_step.set(context_.deadlines, when, [this, &contest] { advance(*find(contest.id)); });
}

void Director::advance(Contest& contest) {
  if (contest.status == Status::finished) return;
  count_time(contest);
  bulletin_.changed(contest);
  if (contest.ticking()) contest.format == Format::arena ? advance_arena(contest) : advance_rounds(contest);
}

void Director::advance_rounds(Contest& contest) {
  const Instant now = context_.now.steady;
  for (step_all(contest); contest.unfinished.empty(); step_all(contest)) {
    if (contest.round >= contest.rounds) return finish(contest);
    if (!contest.next_round_at) contest.next_round_at = now + contest.pause;
    // The round is paired only when the break ends, so that late entries and corrections count.
    if (now < *contest.next_round_at) return come_back_at(contest, *contest.next_round_at);
    std::vector<Pairing> round = pair_next_round(contest);
    if (round.empty()) return finish(contest);
    ++contest.round;
    context_.storage.save_tournament(contest);
    add_pairings(contest, std::move(round));
    contest.next_round_at.reset();
  }
}

void Director::advance_arena(Contest& contest) {
  const Instant now = context_.now.steady;
  if (contest.elapsed >= contest.length || contest.pairings.size() >= limits::arena_pairings) {
    std::erase_if(contest.unfinished, [&](std::size_t index) { return contest.pairings[index].running() == nullptr; });
    if (contest.unfinished.empty()) finish(contest);
    return;
  }
  come_back_at(contest, now + contest.length - contest.elapsed);
  step_all(contest);

  std::vector<bool> busy(contest.entrants.size());
  for (const std::size_t index : contest.unfinished)
    busy[contest.pairings[index].first] = busy[*contest.pairings[index].second] = true;
  std::vector<std::size_t> free;
  bool others_will_come = !contest.unfinished.empty();
  for (std::size_t entrant = 0; entrant < busy.size(); ++entrant) {
    const auto& [player, rested_at, told] = contest.presence[entrant];
    if (busy[entrant] || !player || !player->online()) continue;
    rested_at <= now ? free.push_back(entrant) : come_back_at(contest, rested_at);
    others_will_come = others_will_come || rested_at > now;
  }
  if (free.size() < 2) return;
  std::ranges::stable_sort(free, {}, [&](std::size_t entrant) { return contest.presence[entrant].rested_at; });
  const Instant patience_ends = contest.presence[free.front()].rested_at + wait_for_a_new_opponent;
  if (now < patience_ends) come_back_at(contest, patience_ends);
  add_pairings(contest, pair_arena(free, contest.history, !others_will_come || now >= patience_ends));
  step_all(contest);
}

void Director::step_all(Contest& contest) {
  for (const std::size_t index : contest.unfinished) step(contest, index);
  std::erase_if(contest.unfinished, [&](std::size_t index) { return contest.finished(contest.pairings[index]); });
}

// Starts a pairing's next game if it is due, or forfeits what a withdrawn player has left.
void Director::step(Contest& contest, std::size_t pairing_index) {
  const Pairing& pairing = contest.pairings[pairing_index];
  for (auto number = contest.next_leg(pairing); number && pairing.running() == nullptr;
       number = contest.next_leg(pairing)) {
    const Contest::Presence& nought = contest.presence[pairing.seats(*number).nought];
    const Contest::Presence& cross = contest.presence[pairing.seats(*number).cross];
    if (!nought.player || !cross.player) {
      const Result result = nought.player || cross.player ? win_for(nought.player ? NOUGHT : CROSS) : Result::aborted;
      store_leg(contest, pairing_index, *number, {.result = result, .forfeit = true});
      continue;
    }
    if (nought.player->game != nullptr || cross.player->game != nullptr) return;
    const Instant due = std::max(nought.rested_at, cross.rested_at);
    return due > context_.now.steady ? come_back_at(contest, due) : start_leg(contest, pairing_index, *number);
  }
}

void Director::start_leg(Contest& contest, std::size_t pairing_index, std::size_t number) {
  const Pairing& pairing = contest.pairings[pairing_index];
  const ByMark<std::size_t> entrants = pairing.seats(number);
  const ByMark<PlayerHold> seats{contest.presence[entrants.nought].player, contest.presence[entrants.cross].player};
  const int count = static_cast<int>(number) + 1;
  const Series series{count,
                      count > contest.terms.games ? contest.terms.games + tie_break_games : contest.terms.games,
                      {pairing.points(entrants.nought), pairing.points(entrants.cross)}};
  const Millis leniency = contest.lenient_until - context_.now.steady;

  const Setup setup{.terms = contest.terms, .tournament = contest.id, .tournament_name = contest.name.text};
  store_leg(contest, pairing_index, number, {.game = referee_.start(setup, series, seats, leniency <= Millis{})});
  const Millis wait = std::max(leniency, std::min<Millis>(limits::absent_wait, context_.settings.grace));
  for (const Mark mark : both_marks) {
    if (!seats[mark]->online()) referee_.start_grace(*seats[mark], wait);
  }
}

void Director::add_pairings(Contest& contest, std::vector<Pairing> pairings) {
  for (Pairing& pairing : pairings) {
    contest.pairings.push_back(std::move(pairing));
    context_.storage.save_pairing(contest, contest.pairings.size() - 1);
    note_pairing(contest, contest.pairings.size() - 1);
  }
}

void Director::note_pairing(Contest& contest, std::size_t index) {
  const Pairing& pairing = contest.pairings[index];
  if (!contest.finished(pairing)) contest.unfinished.insert(index);
  if (!pairing.second) return;
  ArenaHistory& first = contest.history[pairing.first];
  ArenaHistory& second = contest.history[*pairing.second];
  first = {pairing.second, first.times_first + 1, first.pairings + 1};
  second = {pairing.first, second.times_first, second.pairings + 1};
}

void Director::store_leg(Contest& contest, std::size_t pairing, std::size_t number, const Leg& leg) {
  std::vector<Leg>& legs = contest.pairings[pairing].legs;
  legs.resize(std::max(legs.size(), number + 1));
  legs[number] = leg;
  context_.storage.save_leg(contest, pairing, number);
}

void Director::finish(Contest& contest) {
  for (const std::size_t index : contest.unfinished) {
    if (const Leg* leg = contest.pairings[index].running()) referee_.cancel(leg->game);
  }
  contest.unfinished.clear();
  contest.status = Status::finished;
  context_.storage.save_tournament(contest);
  bulletin_.publish_ending(contest);
  for (const Contest::Presence& entrant : std::exchange(contest.presence, {})) {
    if (!entrant.player) continue;
    entrant.player->tournament = 0;
    if (entrant.player->online()) continue;
    entrant.player->missed_tournament = contest.id;
    players_.save(*entrant.player);
  }
  contest.next_step.cancel();
  contest.next_bulletin.cancel();
  contests_.erase(contest.id);
}

}  // namespace ttt::server
