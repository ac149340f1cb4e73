#include "server/lobby/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::server {

Problem check_free(const Player& player) {
  if (const Tournament* tournament = player.entered_in()) {
    return Error{ErrorCause::in_a_tournament,
                 fmt::format("You are entered in {}, which is {}. Leave it first, or ask your teacher to end it.",
                             tournament->name.text, word(tournament->status)),
                 {.tournament = tournament->name.text, .status = tournament->status}};
  }
  if (player.game() != nullptr) return Error{ErrorCause::in_a_game, "You are in a game. Finish it, or leave it."};
  if (player.doing<activity::Waiting>() != nullptr || player.doing<activity::Challenging>() != nullptr)
    return Error{ErrorCause::already_waiting, "You are waiting for a game already. Leave first."};
  return std::nullopt;
}

Problem Lobby::make_space(bool for_a_room) {
  if (context_.settings.disk_room() != DiskRoom::enough) return context_.disk_is_low("new casual games");
  Problem problem;
  context_.outbox.before_answering([&] {
    if (for_a_room && rooms_.all().size() >= limits::rooms && !games_.running.free_a_room()) {
      problem =
          limit_error(ErrorCause::too_many_rooms, limits::rooms, "The server is at its limit of {} rooms. Try later.");
    } else if (games_.running.casual() >= limits::casual_games && !games_.running.free_a_game()) {
      problem = limit_error(ErrorCause::too_many_games, limits::casual_games,
                            "The server is at its limit of {} games. Try later.");
    }
  });
  return problem;
}

std::vector<message::Waiter> Lobby::waiters(const Viewer& viewer, const std::optional<Name>& room) const {
  std::vector<message::Waiter> all;
  if (room) {
    if (const Room* found = rooms_.find(*room); found != nullptr && found->waiter) {
      const Setup& setup = found->setup;
      // Whoever names a room may join it, and so needs its terms.
      const Player& waiter = *found->waiter;
      all.push_back(
          {waiter.is_shown_to(viewer) ? waiter.name.text : "Someone", fields_of(setup.terms), setup.is_private});
    }
    return all;
  }
  const auto add = [&](const PlayerHold& waiter) {
    const auto* waiting = waiter ? waiter->doing<activity::Waiting>() : nullptr;
    if (waiting != nullptr && !waiting->setup.is_private && waiter->is_shown_to(viewer) &&
        all.size() < limits::listed_people) {
      all.push_back({waiter->name.text, fields_of(waiting->setup.terms)});
      if (waiting->setup.room) all.back().in_a_room = true;
    }
  };
  for (const auto& [terms, waiter] : quick_) add(waiter);
  for (const auto& [key, each] : rooms_.all()) add(each.waiter);
  std::ranges::sort(all, {}, &message::Waiter::name);
  return all;
}

void Lobby::wait(const PlayerHold& player, const Setup& setup) {
  cancel_rematch(*player);
  player->activity = activity::Waiting{setup};
  if (setup.room) {
    rooms_.set({.setup = setup, .waiter = player});
  } else {
    quick_[setup.terms] = player;
  }
  context_.outbox.send(player->connection, message::Waiting{});
}

Problem Lobby::make_challenge(Challenge challenge, const Name& challenged) {
  if (auto problem = challenges_.check(challenge, challenged)) return problem;
  if (auto problem = make_space(challenge.setup.room.has_value())) return problem;
  Player& challenged_player = *challenge.to;
  const auto* theirs = challenged_player.doing<activity::MayRematch>();
  if (theirs == nullptr || theirs->opponent.lock() != challenge.from) {
    cancel_rematch(*challenge.from);
    challenges_.make(std::move(challenge));
    return std::nullopt;
  }
  // The last opponent is offered another game, so nobody has left. If they had asked for a rematch, they still need
  // its answer, which then follows the challenge.
  const bool awaits_rematch = theirs->offered;
  challenged_player.activity = activity::Idle{};
  challenges_.make(std::move(challenge));
  if (awaits_rematch) context_.outbox.send(challenged_player.connection, message::OpponentLeft{});
  return std::nullopt;
}

// Its arguments are copies, because the entries that they come from are erased here.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void Lobby::begin(Session& asker, Setup setup, ByMark<PlayerHold> seats, std::vector<Cell> opening) {
  challenges_.settle(*seats.nought, *seats.cross);
  context_.outbox.before_answering([&] {
    for (const Mark mark : both_marks) depart(*seats[mark], Lapse::busy);
  });
  // A rematch or challenge whose room is taken goes on without it. A private one keeps the name, which is its key.
  const bool takes_room = setup.room && rooms_.find(*setup.room) == nullptr;
  if (!takes_room && !setup.is_private) setup.room.reset();
  // The name now leads to a private game, so the public one in that room must stop showing it.
  if (LiveGame* in_room = setup.room ? games_.running.find(rooms_.game_in(*setup.room)) : nullptr)
    in_room->hides_room = !in_room->header.setup.is_private;
  const GameId game = games_.referee.start(setup, {.of = setup.terms.games}, std::move(seats), true, opening);
  if (takes_room) rooms_.set({.setup = setup, .game = game});
  if (asker.player->game()->game.awaits_opening()) answer_with_next_state(context_, asker);
}

void Lobby::stop_waiting(Player& player) {
  challenges_.withdraw(player);
  if (auto* may_rematch = player.doing<activity::MayRematch>()) may_rematch->offered = false;
  const auto* waiting = player.doing<activity::Waiting>();
  if (waiting == nullptr) return;
  if (waiting->setup.room) {
    rooms_.free(*waiting->setup.room);
  } else {
    quick_.erase(waiting->setup.terms);
  }
  player.activity = activity::Idle{};
}

void Lobby::keep_room_private(const Player& player) {
  const auto* waiting = player.doing<activity::Waiting>();
  if (waiting != nullptr && waiting->setup.is_private) rooms_.keep_private(waiting->setup);
}

void Lobby::taken_over(Player& player) {
  keep_room_private(player);
  stop_waiting(player);
  challenges_.remind(player);
}

void Lobby::withdraw(Player& player) {
  stop_waiting(player);
  cancel_rematch(player);
}

void Lobby::depart(Player& player, Lapse why) {
  if (why == Lapse::left) keep_room_private(player);
  withdraw(player);
  challenges_.turn_away(player, why);
}

void Lobby::cancel_rematch(Player& player) {
  const auto* mine = player.doing<activity::MayRematch>();
  if (mine == nullptr) return;
  const PlayerHold opponent = mine->opponent.lock();
  player.activity = activity::Idle{};
  if (!opponent) return;
  opponent->activity = activity::Idle{};
  context_.outbox.send(opponent->connection, message::OpponentLeft{});
}

void Lobby::game_restored(const LiveGame& live) {
  const Setup& setup = live.header.setup;
  if (setup.room && rooms_.find(*setup.room) == nullptr) rooms_.set({.setup = setup, .game = live.header.id});
}

void Lobby::game_finished(const event::GameFinished& finished) {
  const LiveGame& live = *finished.game;
  const Setup& setup = live.header.setup;
  const Outcome outcome = *live.game.outcome();
  const bool has_its_room = setup.room && rooms_.game_in(*setup.room) == live.header.id;
  if (finished.series_continues) {
    // After a loss on time the clock waits for both players, or one who is away would lose the whole series at once.
    const bool start_clock = finished.clock_was_running && outcome.reason != Reason::time;
    const GameId next = games_.referee.start(setup, live.header.series.next(outcome.result), live.seats.swapped(),
                                             start_clock, live.opening_to_repeat());
    if (has_its_room) rooms_.set({.setup = setup, .game = next});
    // The players were told that another game would follow. So it is started and cancelled, to tell them otherwise.
    if (context_.settings.disk_room() == DiskRoom::critical) games_.running.cancel(next);
    return;
  }
  if (has_its_room) rooms_.free(*setup.room);
  for (const Mark mark : both_marks) live.seats[mark]->last_opponent = live.header.players[other(mark)];
  if (!live.both_online() || outcome.reason == Reason::abandoned) return;
  for (const Mark mark : both_marks) {
    const PlayerHold& opponent = live.seats[other(mark)];
    if (live.seats[mark]->bot) continue;
    live.seats[mark]->activity = activity::MayRematch{.opponent = opponent,
                                                      .bot = opponent->bot,
                                                      .setup = setup,
                                                      .last_game = live.header.id,
                                                      .last_mark = mark,
                                                      .opening = live.opening_to_repeat()};
  }
}

}  // namespace ttt::server
