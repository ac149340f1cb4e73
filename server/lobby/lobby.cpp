#include "server/lobby/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/runtime/invariants.hpp"

namespace ttt::server {
namespace {

/// With the default terms.
Checked<Setup> setup_in(const std::optional<std::string>& room, std::optional<bool> is_private) {
  auto name = parse_optional_name("room", room);
  if (!name) return name.error();
  Setup setup{.room = std::move(*name), .is_private = is_private.value_or(false)};
  if (setup.is_private && !setup.room)
    return field_error(ErrorCause::missing_field, "room", R"(is needed with "private")");
  return setup;
}

}  // namespace

Problem Lobby::check_free(const Player& player) {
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

// Games that nobody is at give way to people who are here.
Problem Lobby::make_space(bool for_a_room) {
  if (context_.settings.disk_room() != DiskRoom::enough) return context_.disk_is_low("new casual games");
  Problem problem;
  context_.outbox.before_answering([&] {
    if (for_a_room && rooms_.size() >= limits::rooms && !referee_.free_a_room()) {
      problem =
          limit_error(ErrorCause::too_many_rooms, limits::rooms, "The server is at its limit of {} rooms. Try later.");
    } else if (referee_.casual() >= limits::casual_games && !referee_.free_a_game()) {
      problem = limit_error(ErrorCause::too_many_games, limits::casual_games,
                            "The server is at its limit of {} games. Try later.");
    }
  });
  return problem;
}

Problem Lobby::play(const PlayerHold& player, const request::Play& play) {
  if (auto problem = check_fields(play.terms)) return problem;
  auto asked = setup_in(play.room, play.is_private);
  if (!asked) return asked.error();
  Setup& setup = *asked;
  if (auto problem = check_free(*player)) return problem;

  if (setup.room) {
    if (const auto room = rooms_.find(setup.room->key); room != rooms_.end())
      return join_room(player, room->second, play);
  }
  const auto terms = resolve(play.terms);
  if (!terms) return terms.error();
  setup.terms = *terms;
  if (const auto kept = setup.room ? kept_private_.find(setup.room->key) : kept_private_.end();
      kept != kept_private_.end() && !play.is_private) {
    setup.is_private = true;
    if (agrees(play.terms, kept->second.terms)) setup.terms = kept->second.terms;
  }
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

Problem Lobby::join_room(const PlayerHold& player, Room& room, const request::Play& play) {
  if (!room.waiter || play.bot)
    return Error{ErrorCause::room_full, "That room is in use. Watch it, or choose another.", {.room = play.room}};
  const Setup& setup = room.setup;
  if (agrees(play.terms, setup.terms) && play.is_private.value_or(setup.is_private) == setup.is_private) {
    if (auto problem = make_space(false)) return problem;
    begin(setup, {room.waiter, player});
    return std::nullopt;
  }
  const char* privacy = play.is_private.value_or(false) ? ", in public" : "";
  if (setup.is_private) privacy = ", in private";
  const std::string why = fmt::format("That room plays {}{}. Give only the room's name to accept those terms.",
                                      describe(setup.terms), privacy);
  return Error{ErrorCause::terms_differ, why, {.terms = fields_of(setup.terms)}};
}

Problem Lobby::join(const PlayerHold& player, const request::Join& join) {
  const auto name = parse_name_field("player", join.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const auto* waiting = named && named != player ? named->doing<activity::Waiting>() : nullptr;
  if (waiting == nullptr || waiting->setup.room)
    return Error{ErrorCause::nothing_offered, "That player is not waiting now.", {.player = name->text}};
  return agree(player, join.terms, waiting->setup, {named, player}, {});
}

// Whoever agrees to a game gives up any wait of their own.
Problem Lobby::agree(const PlayerHold& player, const TermsFields& expected, const Setup& setup,
                     ByMark<PlayerHold> seats, std::vector<Cell> opening) {
  if (player->is_engaged()) return check_free(*player);
  if (!agrees(expected, setup.terms)) {
    const std::string why = fmt::format("The terms are now {}.", describe(setup.terms));
    return Error{ErrorCause::terms_differ, why, {.terms = fields_of(setup.terms)}};
  }
  if (auto problem = make_space(false)) return problem;
  begin(setup, std::move(seats), std::move(opening));
  return std::nullopt;
}

Problem Lobby::challenge(const PlayerHold& player, const request::Challenge& challenge) {
  const auto name = parse_name_field("player", challenge.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const auto terms = resolve(challenge.terms);
  if (!terms) return terms.error();
  auto setup = setup_in(challenge.room, challenge.is_private);
  if (!setup) return setup.error();
  setup->terms = *terms;
  if (auto problem = check_free(*player)) return problem;
  return make_challenge({player, named, *setup}, *name);
}

Problem Lobby::make_challenge(Challenge challenge, const Name& challenged) {
  if (auto problem = challenges_.check(*challenge.from, challenge.to.get(), challenged)) return problem;
  if (auto problem = make_space(challenge.setup.room.has_value())) return problem;
  cancel_rematch(*challenge.from);
  challenges_.make(std::move(challenge));
  return std::nullopt;
}

Problem Lobby::accept(const PlayerHold& player, const request::Accept& accept) {
  const auto name = parse_name_field("player", accept.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const Challenge* challenge = named ? challenges_.find(*named, *player) : nullptr;
  if (challenge == nullptr)
    return Error{ErrorCause::nothing_offered, "That player is not challenging you now.", {.player = name->text}};
  return this->accept(*challenge, accept.terms);
}

Problem Lobby::accept(const Challenge& challenge, const TermsFields& expected) {
  const ByMark<PlayerHold> seats{challenge.from, challenge.to};
  return agree(seats.cross, expected, challenge.setup, challenge.challengers_mark == NOUGHT ? seats : seats.swapped(),
               challenge.opening);
}

bool Lobby::decline(const Player& player, const Player& challenger) {
  const Challenge* challenge = challenges_.find(challenger, player);
  if (challenge != nullptr) challenges_.decline(*challenge);
  return challenge != nullptr;
}

std::vector<message::Waiter> Lobby::waiters(const Viewer& viewer, const std::optional<Name>& room) const {
  std::vector<message::Waiter> all;
  if (room) {
    if (const auto found = rooms_.find(room->key); found != rooms_.end() && found->second.waiter) {
      const Setup& setup = found->second.setup;
      // Whoever names a room may join it, and so needs its terms.
      const Player& waiter = *found->second.waiter;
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
  for (const auto& [key, each] : rooms_) add(each.waiter);
  std::ranges::sort(all, {}, &message::Waiter::name);
  return all;
}

void Lobby::wait(const PlayerHold& player, const Setup& setup) {
  cancel_rematch(*player);
  player->activity = activity::Waiting{setup};
  if (setup.room) {
    kept_private_.erase(setup.room->key);
    rooms_[setup.room->key] = {setup, player};
  } else {
    quick_[setup.terms] = player;
  }
  context_.outbox.send(player->connection, message::Waiting{});
}

// Its arguments are copies, because the entries that they come from are erased here.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void Lobby::begin(Setup setup, ByMark<PlayerHold> seats, std::vector<Cell> opening) {
  challenges_.settle(*seats.nought, *seats.cross);
  context_.outbox.before_answering([&] {
    for (const Mark mark : both_marks) depart(*seats[mark], Lapse::busy);
  });
  // A rematch or challenge whose room is taken goes on without it. A private one keeps the name, which is its key.
  const bool takes_room = setup.room && !is_in_use(*setup.room);
  if (!takes_room && !setup.is_private) setup.room.reset();
  if (setup.room && !takes_room) referee_.hide_room_of(game_in(*setup.room));
  const GameId game = referee_.start(setup, {.of = setup.terms.games}, std::move(seats), true, opening);
  if (setup.room && takes_room) rooms_[setup.room->key] = {setup, nullptr, game};
}

Problem Lobby::rematch(const PlayerHold& player, const request::Rematch& rematch) {
  if (auto problem = check_free(*player)) return problem;
  auto* mine = player->doing<activity::MayOffer>();
  if (rematch.game && (mine == nullptr || mine->last_game != rematch.game))
    return rematch_from_record(player, *rematch.game);
  if (mine == nullptr) return Error{ErrorCause::no_rematch, R"(There is nobody to play again. Send "play".)"};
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

// One of the two has been away since, so the other may be doing anything, and is challenged.
Problem Lobby::rematch_from_record(const PlayerHold& player, GameId game) try {
  const auto record = context_.storage.game(game);
  const GameHeader header = record ? record->header : GameHeader{};
  const Mark last_mark = header.players.nought == player->id ? NOUGHT : CROSS;
  if (!record || header.players[last_mark] != player->id || header.setup.tournament != 0)
    return Error{ErrorCause::no_such_game, "You played no casual game of that number."};
  std::vector<Cell> opening = header.repeats_opening ? std::vector<Cell>() : game_of(*record).opening();

  const PlayerRecord stored = context_.storage.player(header.players[other(last_mark)]);
  if (stored.bot) {
    const ByMark<PlayerHold> seats{player, players_.new_bot(*stored.bot, bot_name(*stored.bot))};
    return agree(player, {}, header.setup, last_mark == CROSS ? seats : seats.swapped(), std::move(opening));
  }
  PlayerHold opponent = players_.holder_of(stored.name);
  if (opponent && opponent->id != stored.id) opponent.reset();
  const Challenge* theirs = opponent ? challenges_.find(*opponent, *player) : nullptr;
  if (theirs != nullptr && theirs->rematch_of == game) return accept(*theirs, {});
  return make_challenge({player, opponent, header.setup, other(last_mark), game, std::move(opening)}, stored.name);
} catch (const DamagedRecord& error) {
  return damaged(error);
}

void Lobby::stop_waiting(Player& player) {
  challenges_.withdraw(player);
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

// A phone drops its connection while its owner sends the link, and the friend must not then open a public room.
void Lobby::keep_room_private(const Player& player) {
  const auto* waiting = player.doing<activity::Waiting>();
  if (waiting == nullptr || !waiting->setup.is_private || kept_private_.size() >= limits::rooms) return;
  const std::string key = waiting->setup.room.value().key;
  KeptRoom& kept = kept_private_[key];
  kept.terms = waiting->setup.terms;
  context_.after(limits::private_room_time, kept.expiry, [this, key] { kept_private_.erase(key); });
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
  const auto* mine = player.doing<activity::MayOffer>();
  if (mine == nullptr) return;
  const PlayerHold opponent = mine->opponent.lock();
  player.activity = activity::Idle{};
  if (!opponent) return;
  opponent->activity = activity::Idle{};
  context_.outbox.send(opponent->connection, message::OpponentLeft{});
}

void Lobby::game_restored(const LiveGame& live) {
  if (const auto& room = live.header.setup.room)
    rooms_.try_emplace(room->key, Room{live.header.setup, nullptr, live.header.id});
}

Lobby::Room* Lobby::room_of(const GameHeader& game) {
  const auto found = game.setup.room ? rooms_.find(game.setup.room->key) : rooms_.end();
  return found != rooms_.end() && found->second.game == game.id ? &found->second : nullptr;
}

void Lobby::game_finished(const event::GameFinished& finished) {
  const LiveGame& live = *finished.game;
  const Setup& setup = live.header.setup;
  const Outcome outcome = *live.game.outcome();
  if (finished.series_continues) {
    // Or whoever is away would lose the whole series on time, as fast as its clock allows.
    const bool start_clock = finished.clock_was_running && outcome.reason != Reason::time;
    const GameId next = referee_.start(setup, live.header.series.next(outcome.result), live.seats.swapped(),
                                       start_clock, live.opening_to_repeat());
    if (Room* room = room_of(live.header)) room->game = next;
    // Its players were told that it would follow, so this is how they learn that their series is over.
    if (context_.settings.disk_room() == DiskRoom::critical) referee_.cancel(next);
    return;
  }
  if (setup.room && room_of(live.header) != nullptr) rooms_.erase(setup.room->key);
  if (!live.both_online() || outcome.reason == Reason::abandoned) return;
  for (const Mark mark : both_marks) {
    const PlayerHold& opponent = live.seats[other(mark)];
    if (!live.seats[mark]->bot)
      live.seats[mark]->activity =
          activity::MayOffer{opponent, opponent->bot, setup, live.header.id, mark, live.opening_to_repeat()};
  }
}

GameId Lobby::game_in(const Name& room) const {
  const auto found = rooms_.find(room.key);
  return found != rooms_.end() ? found->second.game : 0;
}

void Lobby::check_invariants() const {
  challenges_.check_invariants();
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
