#include "server/core/lobby/lobby.hpp"

#include <fmt/core.h>

#include "server/core/hub/invariants.hpp"

namespace ttt::server {

Problem Lobby::check_free(const Player& player) {
  if (player.game() != nullptr) return Error{ErrorCode::busy, "You are in a game. Finish it, or leave it."};
  if (player.tournament() != 0) return Error{ErrorCode::busy, "You are entered in a tournament. Leave it first."};
  if (player.doing<activity::Waiting>() != nullptr)
    return Error{ErrorCode::busy, "You are waiting for a game already. Leave first."};
  return std::nullopt;
}

// Games that nobody is at give way to people who are here.
Problem Lobby::make_space(bool for_a_room) {
  if (context_.settings.disk_room() != DiskRoom::enough) return context_.disk_is_low("new casual games");
  Problem problem;
  const auto at_limit = [](std::size_t limit, std::string_view things) {
    return Error{ErrorCode::over_limit, fmt::format("The server is at its limit of {} {}. Try later.", limit, things)};
  };
  context_.outbox.before_answering([&] {
    if (for_a_room && rooms_.size() >= limits::rooms && !referee_.free_a_room()) {
      problem = at_limit(limits::rooms, "rooms");
    } else if (referee_.casual() >= limits::casual_games && !referee_.free_a_game()) {
      problem = at_limit(limits::casual_games, "games");
    }
  });
  return problem;
}

Problem Lobby::play(const PlayerHold& player, const request::Play& play) {
  if (auto problem = check_fields(play.terms)) return problem;
  Setup setup{.is_private = play.is_private.value_or(false)};
  if (play.room) {
    auto name = parse_name_field("room", *play.room);
    if (!name) return name.error();
    setup.room = std::move(*name);
  } else if (setup.is_private) {
    return bad_request(R"("private" needs a "room".)");
  }
  if (auto problem = check_free(*player)) return problem;

  if (setup.room) {
    if (const auto room = rooms_.find(setup.room->key); room != rooms_.end()) return join(player, room->second, play);
  }
  const auto terms = resolve(play.terms);
  if (!terms) return terms.error();
  setup.terms = *terms;
  if (auto problem = make_space(setup.room.has_value())) return problem;

  if (play.bot) {
    begin(setup, {player, players_.new_bot(*play.bot, bot_name(*play.bot))});
  } else if (const auto waiter = quick_.find(setup.terms); !setup.room && waiter != quick_.end()) {
    begin(setup, {waiter->second, player});
  } else {
    wait(player, setup);
  }
  return std::nullopt;
}

Problem Lobby::join(const PlayerHold& player, Room& room, const request::Play& play) {
  if (!room.waiter || play.bot) return Error{ErrorCode::room_full, "That room is in use. Watch it, or choose another."};
  const Setup& setup = room.setup;
  if (agrees(play.terms, setup.terms) && play.is_private.value_or(setup.is_private) == setup.is_private) {
    if (auto problem = make_space(false)) return problem;
    begin(setup, {room.waiter, player});
    return std::nullopt;
  }
  message::Refused refused{
      {ErrorCode::terms_differ, fmt::format("That room plays {}{}. Give only the room's name to accept those terms.",
                                            describe(setup.terms), setup.is_private ? ", in private" : "")}};
  refused.terms = fields_of(setup.terms);
  context_.refuse(player->connection, refused);
  return std::nullopt;
}

void Lobby::wait(const PlayerHold& player, const Setup& setup) {
  cancel_rematch(*player);
  player->activity = activity::Waiting{setup};
  if (setup.room) {
    rooms_[setup.room->key] = {setup, player};
  } else {
    quick_[setup.terms] = player;
  }
  context_.outbox.send(player->connection, message::Waiting{});
}

// `setup` and `seats` are copies, because the entries that they come from are erased here.
void Lobby::begin(Setup setup, ByMark<PlayerHold> seats, const std::vector<Cell>& opening) {
  for (const Mark mark : both_marks) depart(*seats[mark]);
  if (setup.room && !rooms_.try_emplace(setup.room->key, Room{setup}).second) {
    setup.room.reset();  // A rematch whose room has been taken since goes on without it.
  }
  start(setup, {.of = setup.terms.games}, std::move(seats), true, opening);
}

void Lobby::start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
                  const std::vector<Cell>& opening) {
  const GameId game = referee_.start(setup, series, std::move(seats), start_clock, opening);
  if (setup.room) rooms_[setup.room->key].game = game;
  // Its players were told that it would follow, so this is how they learn that their series is over.
  if (series.number > 1 && context_.settings.disk_room() == DiskRoom::critical) referee_.cancel(game);
}

Problem Lobby::rematch(const PlayerHold& player) {
  if (auto problem = check_free(*player)) return problem;
  auto* mine = player->doing<activity::MayOffer>();
  if (mine == nullptr) return Error{ErrorCode::not_found, R"(There is nobody to play again. Send "play".)"};
  if (auto problem = make_space(false)) return problem;
  const PlayerHold opponent = mine->bot ? players_.new_bot(*mine->bot, bot_name(*mine->bot)) : mine->opponent.lock();

  if (mine->bot || opponent->doing<activity::MayOffer>()->offered) {
    const activity::MayOffer agreed = *mine;
    player->activity = opponent->activity = activity::Idle{};
    const ByMark<PlayerHold> seats{player, opponent};
    begin(agreed.setup, agreed.last_mark == CROSS ? seats : seats.swapped(), agreed.opening);
    return std::nullopt;
  }
  context_.outbox.send(player->connection, message::Waiting{});
  if (!std::exchange(mine->offered, true)) context_.outbox.send(opponent->connection, message::RematchOffered{});
  return std::nullopt;
}

void Lobby::stop_waiting(Player& player) {
  if (auto* may_offer = player.doing<activity::MayOffer>()) may_offer->offered = false;
  const auto* waiting = player.doing<activity::Waiting>();
  if (waiting == nullptr) return;
  if (waiting->setup.room) {
    rooms_.erase(waiting->setup.room->key);
  } else {
    quick_.erase(waiting->setup.terms);
  }
  player.activity = activity::Idle{};
}

void Lobby::depart(Player& player) {
  stop_waiting(player);
  cancel_rematch(player);
}

void Lobby::cancel_rematch(Player& player) {
  const auto* mine = player.doing<activity::MayOffer>();
  if (mine == nullptr) return;
  const PlayerHold opponent = mine->opponent.lock();
  player.activity = activity::Idle{};
  if (!opponent) return;
  opponent->activity = activity::Idle{};
  context_.outbox.send(opponent->connection, message::OpponentLeft{});
}

void Lobby::game_restored(const LiveGame& live) {
  if (const auto& room = live.header.setup.room) rooms_[room->key] = {live.header.setup, nullptr, live.header.id};
}

void Lobby::game_finished(const event::GameFinished& finished) {
  const LiveGame& live = *finished.game;
  const Setup& setup = live.header.setup;
  const Outcome outcome = *live.game.outcome();
  if (finished.series_continues) {
    // Or whoever is away would lose the whole series on time, as fast as its clock allows.
    const bool start_clock = finished.clock_was_running && outcome.reason != Reason::time;
    return start(setup, live.header.series.next(outcome.result), live.seats.swapped(), start_clock,
                 live.opening_to_repeat());
  }
  if (setup.room) rooms_.erase(setup.room->key);
  if (!live.both_online() || outcome.reason == Reason::abandoned) return;
  for (const Mark mark : both_marks) {
    const PlayerHold& opponent = live.seats[other(mark)];
    if (!live.seats[mark]->bot)
      live.seats[mark]->activity = activity::MayOffer{opponent, opponent->bot, setup, mark, live.opening_to_repeat()};
  }
}

GameId Lobby::game_in(const Name& room) const {
  const auto found = rooms_.find(room.key);
  return found != rooms_.end() ? found->second.game : 0;
}

void Lobby::check_invariants() const {
  for (const auto& [terms, waiter] : quick_) {
    const auto* waiting = waiter->doing<activity::Waiting>();
    invariant(waiting != nullptr && waiting->setup.terms == terms, "a quick match's waiter waits on its terms");
  }
  for (const auto& [key, room] : rooms_)
    invariant(room.waiter ? room.waiter->doing<activity::Waiting>() != nullptr : referee_.find(room.game) != nullptr,
              "a room has a waiter or a game");
  for (const PlayerHold& player : players_.held()) {
    if (const auto* waiting = player->doing<activity::Waiting>()) {
      const Setup& setup = waiting->setup;
      invariant(setup.room ? is_in_use(*setup.room) : quick_.contains(setup.terms), "a waiter can be found");
    }
    if (const auto* mine = player->doing<activity::MayOffer>(); mine != nullptr && !mine->bot) {
      const PlayerHold opponent = mine->opponent.lock();
      const auto* theirs = opponent ? opponent->doing<activity::MayOffer>() : nullptr;
      invariant(theirs != nullptr && theirs->opponent.lock() == player, "a rematch is open to both or neither");
    }
  }
}

}  // namespace ttt::server
