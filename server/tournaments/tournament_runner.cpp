#include "server/tournaments/tournament_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {
namespace {

Leg leg_of(const LiveGame& live) {
  const Outcome outcome = live.game.outcome().value_or(Outcome{});
  if (outcome.reason == Reason::cancelled) return {};
  Leg leg{.game = live.header.id, .result = outcome.result, .forfeit = live.was_forfeited()};
  if (is_program_fault(outcome.reason)) leg.fault = outcome.reason;
  Mark mover = NOUGHT;
  for (const Move& move : live.game.moves()) leg.took[std::exchange(mover, other(mover))] += move.took;
  return leg;
}

/// The average time that an arena's entrants have waited. A latecomer starts with it, so as to be treated like them.
Millis usual_wait(const LiveTournament& tournament) {
  Millis total{};
  for (const LiveTournament::Presence& entrant : tournament.presence) total += entrant.waited;
  return total / std::max<std::ptrdiff_t>(std::ssize(tournament.presence) - 1, 1);
}

/// Seats a stored tournament's entrants again, and returns its running games, which must have been restored.
std::vector<GameId> restore_entrants(LiveTournament& tournament, Players& players, const RunningGames& games) {
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    if (tournament.entrants[index].withdrawn) continue;
    const PlayerHold player = players.restore(tournament.entrants[index].player, tournament.id);
    if (player->tournament() != 0 ||
        (player->game() != nullptr && player->game()->header.setup.tournament != tournament.id)) {
      throw DamagedRecord("tournament", tournament.id, fmt::format("has player {}, who is busy elsewhere", player->id));
    }
    player->activity = activity::Entered{&tournament, index, player->game(), tournament.entrants[index].name};
    tournament.presence[index].player = player;
  }

  std::vector<GameId> running;
  for (const Pairing& pairing : tournament.pairings) {
    for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
      const Leg& leg = pairing.legs[number];
      if (!leg.running()) continue;
      const LiveGame* live = games.find(leg.game);
      const ByMark<std::size_t> seats = pairing.seats(number);
      if (live == nullptr || &leg != pairing.running() ||
          live->seats != ByMark{tournament.presence[seats.nought].player, tournament.presence[seats.cross].player}) {
        throw DamagedRecord("tournament", tournament.id,
                            fmt::format("waits for game {}, which its entrants are not playing", leg.game));
      }
      running.push_back(leg.game);
    }
  }
  return running;
}

}  // namespace

void TournamentRunner::restore(std::set<GameId> games) {
  for (const TournamentId id : context_.storage.unfinished_tournaments()) {
    auto stored = context_.storage.tournament(id);
    if (!stored || stored->status == Status::finished) throw DamagedRecord("tournament", id, "differs from its index");
    LiveTournament& tournament = keep(std::move(*stored));
    for (const GameId game : restore_entrants(tournament, players_, games_.running)) games.erase(game);
    games_.clocks.set_paused(id, tournament.status == Status::paused);
    tournament.dormant = tournament.status != Status::open;
    // With only built-in players there is nobody to wait for.
    if (std::ranges::all_of(tournament.presence,
                            [](const auto& entrant) { return !entrant.player || entrant.player->bot; })) {
      scheduler_.wake(tournament);
      scheduler_.advance_at(tournament, context_.now.steady);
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
  scheduler_.save_status(tournament);
  return find(tournament.id);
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
  scheduler_.wake(tournament);
  scheduler_.advance(tournament);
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
  if (entered.game != nullptr) games_.running.cancel(entered.game->header.id);
  withdraw(*find(entered.tournament->id), entered.entrant, false);
}

void TournamentRunner::dismiss(LiveTournament& tournament, std::size_t entrant, bool removed) {
  const Player* player = tournament.presence[entrant].player.get();
  const ConnectionId connection = player != nullptr ? player->connection : ConnectionId::none;
  if (player != nullptr && player->game() != nullptr) player->game()->ended_by_removal = true;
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
    tournament.presence[entrant].withdrew_with_card = player->member != nullptr;
    if (player->game() != nullptr) games_.running.abandon(*player);
    player->activity = activity::Idle{};
  }
  scheduler_.advance(tournament);
}

void TournamentRunner::set_status(LiveTournament& tournament, Status status) {
  tournament.count_time(context_.now.steady);
  if (tournament.status == Status::open && status == Status::running) {
    tournament.rounds = rounds_needed(tournament);
    tournament.next_round_at = context_.now.steady;
    if (tournament.format == Format::arena) tournament.round = 1;
  }
  if (status != Status::running) scheduler_.stop_pairing(tournament);
  if (status == Status::finished) {
    scheduler_.finish(tournament);
    return;
  }
  tournament.status = status;
  tournament.too_few_since.reset();
  scheduler_.save_status(tournament);
  if (status == Status::running) scheduler_.wake(tournament);
  scheduler_.advance(tournament);
}

void TournamentRunner::replace_leg(LiveTournament& tournament, LegPlace place, const Leg& leg) {
  const Leg old = tournament.leg_at(place);
  scheduler_.store_leg(tournament, place, leg);
  if (old.running() && leg.result) {
    // The players are told the result that the teacher has given their game, and have the usual break to read it.
    games_.running.end(*games_.running.find(old.game), {*leg.result, Reason::cancelled});
    for (const Mark mark : both_marks)
      tournament.presence[tournament.pairings[place.pairing].seats(0)[mark]].rested_at =
          context_.now.steady + tournament.pause;
  } else if (old.running()) {
    games_.running.cancel(old.game);
  }
  context_.events.emplace_back(event::ResultCorrected{old.game, leg.result.value_or(Result::aborted)});
  scheduler_.stop_pairing(tournament);
  tournament.unfinished.insert(place.pairing);
  scheduler_.advance_at(tournament, context_.now.steady);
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
  context_.events.emplace_back(event::GamesDeleted{});
}

void TournamentRunner::game_finished(const LiveGame& live) {
  const TournamentHold tournament = find(live.header.setup.tournament);
  if (!tournament) return;  // The game was called off as its tournament ended.
  for (const std::size_t index : tournament->unfinished) {
    const Pairing& pairing = tournament->pairings[index];
    const Leg* running = pairing.running();
    if (running == nullptr || running->game != live.header.id) continue;

    const auto number = static_cast<std::size_t>(running - pairing.legs.data());
    const Leg played = leg_of(live);
    scheduler_.store_leg(*tournament, {index, number}, played);
    // Whoever abandons a game gives up the rest of the pairing.
    const Mark stayed = winner(played.result.value_or(Result::tie));
    const bool abandoned = live.game.outcome()->reason == Reason::abandoned;
    for (auto next = tournament->next_leg(pairing); abandoned && next; next = tournament->next_leg(pairing)) {
      const Result result =
          stayed == EMPTY ? Result::aborted : win_for(pairing.mark_of(pairing.seats(number)[stayed], *next));
      scheduler_.store_leg(*tournament, {index, *next}, {.result = result, .forfeit = true});
    }
    for (const Mark mark : both_marks) {
      LiveTournament::Presence& entrant = tournament->presence[pairing.seats(0)[mark]];
      entrant.rested_at = context_.now.steady + tournament->pause;
      entrant.last_game = live.header.id;
      entrant.last_opening = live.game.opening();
    }
    break;
  }
  tournament->count_time(context_.now.steady);
  if (tournament->format == Format::arena) context_.storage.save_tournament(*tournament);
  scheduler_.advance(*tournament);
}

void TournamentRunner::player_changed(const Player& player) {
  if (player.tournament() == 0) return;
  LiveTournament& tournament = *tournaments_.at(player.tournament());
  LiveTournament::Presence& presence = tournament.presence[player.doing<activity::Entered>()->entrant];
  presence.seen_in_round = tournament.round;
  presence.told.reset();
  if (player.online()) scheduler_.wake(tournament);
  scheduler_.advance_at(tournament, context_.now.steady);
}

}  // namespace ttt::server
