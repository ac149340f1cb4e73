#include "server/games/running_games.hpp"

namespace ttt::server {

LiveGame& RunningGames::add(GameHeader header, Game game, ByMark<PlayerHold> seats) {
  auto& live = games_[header.id];
  live = std::make_shared<LiveGame>(std::move(header), std::move(game), std::move(seats));
  for (const Mark mark : both_marks) live->seats[mark]->seat_at(live.get());
  const Setup& setup = live->header.setup;
  live->began = context_.now.steady;
  live->hides_room = setup.room && !setup.is_private && context_.storage.has_private_games(setup.room->key);
  if (!live->in_tournament()) ++casual_;
  if (live->unattended()) add_unattended(*live);
  return *live;
}

void RunningGames::add_unattended(LiveGame& live) {
  live.unattended_place = ++last_place_;
  unattended_[last_place_] = &live;
  if (live.header.setup.room) unattended_in_rooms_[last_place_] = &live;
}

void RunningGames::remove_unattended(const LiveGame& live) {
  unattended_.erase(live.unattended_place);
  unattended_in_rooms_.erase(live.unattended_place);
}

void RunningGames::conclude(LiveGame& live, const Ending& ending, bool clock_was_running) {
  const GameHeader& header = live.header;
  context_.storage.save_ending(header, ending);
  ++context_.tally.games_finished;
  announcer_.tell_state(live);
  subscriptions_.remove_topic(Topic::game(header.id));
  live.search.cancel();
  live.hint_search.cancel();
  live.opening_search.cancel();
  live.timer.cancel();
  live.held_move.cancel();
  remove_unattended(live);
  if (!live.in_tournament()) --casual_;

  const bool series_continues = !live.in_tournament() && header.series.continues(ending.outcome);
  for (const Mark mark : both_marks) {
    Player& player = *live.seats[mark];
    player.seat_at(nullptr);
    if (series_continues) continue;
    player.grace.cancel();
    if (player.online()) continue;
    player.missed_game = header.id;
    context_.storage.save_player(player);
  }
  context_.events.emplace_back(
      event::GameFinished{std::move(games_.extract(header.id).mapped()), series_continues, clock_was_running});
}

void RunningGames::end(LiveGame& live, Outcome outcome) {
  const Ending ending{outcome, live.game.thinking(context_.now.steady)};
  const bool clock_was_running = live.game.clock_running();
  live.game.end(ending.outcome, ending.took);
  conclude(live, ending, clock_was_running);
}

// Until both players have moved, a casual game that is left has no winner. Nor has a tournament's game that neither
// player came to. While a tournament is paused, nobody loses by being away.
void RunningGames::lose(LiveGame& live, Mark loser, Reason reason) {
  if (live.game.is_paused() && !live.seats[loser]->online()) {
    cancel(live.header.id);
    return;
  }
  note_giving_up(live, *live.seats[loser]);
  const bool nobody_came = !live.seats.nought->online() && !live.seats.cross->online();
  const bool void_game =
      !live.game.both_have_moved() && (live.in_tournament() ? nobody_came : reason == Reason::abandoned);
  end(live, void_game ? Outcome{Result::aborted, Reason::abandoned} : Outcome{win_for(other(loser)), reason});
}

bool RunningGames::abort_first(const Queue& games) {
  if (games.empty()) return false;
  end(*games.begin()->second, {Result::aborted, Reason::abandoned});
  return true;
}

// Each game is a row in the data file, and one that is given up at once costs its player nothing.
void RunningGames::note_giving_up(const LiveGame& live, Player& player) {
  const Instant now = context_.now.steady;
  if (live.in_tournament() || now - live.began >= limits::short_game) return;
  if (!context_.games_given_up.take(player.address, now)) player.slowed_until = now + limits::churn_delay;
}

}  // namespace ttt::server
