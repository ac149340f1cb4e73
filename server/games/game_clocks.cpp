#include "server/games/game_clocks.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

void stop_watching_clock(LiveGame& live) {
  live.flag_waits = false;
  live.timer.cancel();
}

}  // namespace

void GameClocks::restart_turn(LiveGame& live) const {
  live.game.restart_turn(context_.now.steady);
  live.next_move_at = context_.now.steady + live.header.setup.pace;
}

void GameClocks::begin_turn(LiveGame& live) {
  restart_turn(live);
  stop_watching_clock(live);
  unsent_turns_.push_back(live.header.id);
}

void GameClocks::states_sent() {
  for (const GameId id : unsent_turns_) {
    LiveGame* live = games_.find(id);
    if (live == nullptr) continue;
    restart_turn(*live);
    watch_clock(*live);
  }
  unsent_turns_.clear();
}

void GameClocks::start_if_both_are_here(LiveGame& live) {
  if (!live.both_online() || live.game.clock_running()) return;
  live.game.start_clock(context_.now.steady);
  unsent_turns_.push_back(live.header.id);
}

void GameClocks::set_paused(TournamentId tournament, bool paused) {
  for (const auto& [id, live] : games_.all()) {
    if (live->header.setup.tournament != tournament || live->game.is_paused() == paused) continue;
    if (paused) {
      live->game.pause(context_.now.steady);
      stop_watching_clock(*live);
    } else {
      live->game.resume(context_.now.steady);
      watch_clock(*live);
    }
    announcer_.tell_clocks(*live);
  }
}

// The move is neither stored nor announced until it is played, so after a restart its player is simply asked again.
void GameClocks::hold_move(LiveGame& live, Instant arrived, const std::function<void()>& play) {
  live.game.hold_turn(arrived);
  stop_watching_clock(live);
  play_when_due(live, play);
}

void GameClocks::play_when_due(LiveGame& live, const std::function<void()>& play) {
  live.held_move.set(context_.deadlines, live.next_move_at, [this, &live, play] {
    // The time moves on if the last state left the server only after the move had come.
    if (context_.now.steady < live.next_move_at) {
      play_when_due(live, play);
    } else {
      play();
    }
  });
}

void GameClocks::watch_clock(LiveGame& live) {
  const auto deadline = live.game.deadline();
  if (!deadline) return;
  // A built-in player keeps to its time, so it is late only if the server is. That must not lose it the game.
  const Player& player = *live.seats[live.game.board().turn()];
  if (player.bot) return;
  live.timer.set(context_.deadlines, std::max(*deadline, player.slowed_until), [this, &live] { time_is_up(live); });
}

// A request that arrived in time may still be waiting for its turn, and may be the move. So the loss waits for it.
void GameClocks::time_is_up(LiveGame& live) {
  constexpr Millis look_again{5};
  const Mark turn = live.game.board().turn();
  const Instant deadline = *live.game.deadline();
  const Session* session = context_.find_session(live.seats[turn]->connection);
  const bool came_in_time =
      session != nullptr && !session->backlog.empty() && session->backlog.front().arrived <= deadline;
  live.flag_waits = came_in_time && context_.now.steady < deadline + limits::flag_wait;
  if (live.flag_waits) {
    context_.after(look_again, live.timer, [this, &live] { time_is_up(live); });
  } else {
    games_.lose(live, turn, Reason::time);
  }
}

}  // namespace ttt::server
