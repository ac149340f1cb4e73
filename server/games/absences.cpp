#include "server/games/absences.hpp"

namespace ttt::server {

void Absences::player_dropped(Player& player) {
  LiveGame* live = player.game();
  if (live == nullptr) return;
  games_.note_giving_up(*live, player);
  start_grace(player, context_.settings.grace);
  if (!live->unattended()) return;
  games_.add_unattended(*live);
  live->search.cancel();
}

void Absences::player_returned(Player& player, bool was_away) {
  LiveGame& live = *player.game();
  const Mark mark = live.mark_of(player);
  player.grace.cancel();
  games_.remove_unattended(live);
  // A built-in player did not think while it was alone.
  if (was_away && !live.in_tournament() && live.seats[live.game.board().turn()]->bot)
    live.game.restart_turn(context_.now.steady);
  wake(live);
  clocks_.start_if_both_are_here(live);
  referee_.start_search(live);
  announcer_.show(player.connection, live, true);
  if (was_away) announcer_.tell_presence(live, mark);
}

void Absences::start_grace(Player& player, Millis time) {
  end_grace_at(player, context_.now.steady + time);
  announcer_.tell_presence(*player.game(), player.game()->mark_of(player));
}

void Absences::end_grace_at(Player& player, Instant when) {
  player.grace.set(context_.deadlines, when, [this, &player] {
    // A move that is held for the pace may end the game, so it is played first.
    if (const auto move_due = player.game()->held_move.when()) {
      end_grace_at(player, *move_due);
    } else {
      games_.abandon(player);
    }
  });
}

const LiveGame& Absences::restore(const GameRecord& record, Players& players) {
  const ByMark<PlayerId> ids = record.header.players;
  const TournamentId tournament = record.header.setup.tournament;
  ByMark<PlayerHold> seats{players.restore(ids.nought, tournament), players.restore(ids.cross, tournament)};
  if (ids.nought == ids.cross || seats.nought->game() != nullptr || seats.cross->game() != nullptr)
    throw DamagedRecord("game", record.header.id, "has a player who is in two seats at once");
  LiveGame& live = games_.add(record.header, game_of(record), std::move(seats));
  live.dormant = true;
  live.had_take_back = record.had_take_back;
  if (live.in_tournament()) return live;  // It waits for as long as its tournament does.
  context_.after(limits::wait_after_restart, live.timer,
                 [this, &live] { games_.end(live, {Result::aborted, Reason::abandoned}); });
  return live;
}

void Absences::wake(LiveGame& live) {
  if (!std::exchange(live.dormant, false)) return;
  live.timer.cancel();
  for (const Mark mark : both_marks) {
    if (!live.seats[mark]->online()) end_grace_at(*live.seats[mark], context_.now.steady + context_.settings.grace);
  }
  live.next_move_at = context_.now.steady + live.header.setup.pace;
  clocks_.start_if_both_are_here(live);
  referee_.start_search(live);
}

}  // namespace ttt::server
