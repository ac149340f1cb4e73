#include "server/lobby/lobby_requests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

/// The setup that it returns has the default terms.
Checked<Setup> setup_in(const std::optional<std::string>& room, std::optional<bool> is_private) {
  auto name = parse_optional_name("room", room);
  if (!name) return name.error();
  Setup setup{.room = std::move(*name), .is_private = is_private.value_or(false)};
  if (setup.is_private && !setup.room)
    return field_error(ErrorCause::missing_field, "room", R"(is needed with "private")");
  return setup;
}

/// Has the game start after `moves`, if there are any.
Problem choose_opening(Setup& setup, const std::vector<Cell>& moves) {
  if (moves.empty()) return std::nullopt;
  if (setup.terms.games > 1 || setup.terms.openings > 0)
    return field_error(ErrorCause::wrong_value, "moves", R"(cannot go with "games" or "openings")");
  const auto game = game_after(setup.terms.rules, moves);
  if (!game) return game.error();
  if (game->outcome()) return field_error(ErrorCause::wrong_value, "moves", "must not end the game");
  setup.terms.openings = static_cast<int>(moves.size());
  setup.chosen_opening = true;
  return std::nullopt;
}

/// A rematch swaps the marks, except that someone who chose a position tries it again from the same side.
ByMark<PlayerHold> seats_for_rematch(const Setup& setup, const PlayerHold& player, Mark last_mark,
                                     const PlayerHold& opponent) {
  const ByMark<PlayerHold> seats{player, opponent};
  const Mark mark = setup.chosen_opening ? last_mark : other(last_mark);
  return mark == NOUGHT ? seats : seats.swapped();
}

}  // namespace

Problem LobbyRequests::handle(Session& session, const request::Lobby& lobby) {
  const auto room = parse_optional_name("room", lobby.room);
  if (!room) return room.error();
  const Viewer& viewer = session.viewer;
  std::map<TournamentId, bool> visible;  // It is slow to work out, and many players share a tournament.
  const auto may_see = [&](const Tournament& tournament) {
    if (!visible.contains(tournament.id)) visible[tournament.id] = viewer.may_see(tournament);
    return visible[tournament.id];
  };
  message::Lobby answer{.waiting = lobby_.waiters(viewer, *room)};
  if (classes_.member_count() > 0) answer.has_classes = true;
  for (const auto& [connection, each] : context_.sessions) {
    if (answer.people.size() == limits::listed_people) break;
    const Player* player = each.player.get();
    if (player == nullptr || !player->is_shown_to(viewer)) continue;
    // An entrant may have been given a name from a roster that the viewer must not see. A member keeps their own.
    if (player->member == nullptr && player->entered_in() != nullptr && !may_see(*player->entered_in())) continue;
    const bool is_on_their_roster = session.player && session.player->roster == player->roster;
    if (player->roster != 0 && !viewer.admin && !is_on_their_roster) continue;
    answer.people.push_back({player->name.text, player->is_engaged()});
  }
  std::ranges::sort(answer.people, {}, &message::Present::name);
  return context_.answer(session, answer);
}

Problem LobbyRequests::handle(Session& session, const request::Play& play) {
  const PlayerHold& player = session.player;
  if (auto problem = check_fields(play.terms)) return problem;
  auto asked = setup_in(play.room, play.is_private);
  if (!asked) return asked.error();
  Setup& setup = *asked;
  if (auto problem = check_free(*player)) return problem;
  if (play.moves && !play.bot) return field_error(ErrorCause::missing_field, "bot", R"(is needed with "moves")");

  if (const Room* room = setup.room ? lobby_.rooms().find(*setup.room) : nullptr)
    return join_room(session, *room, play);
  const auto terms = resolve(play.terms);
  if (!terms) return terms.error();
  setup.terms = *terms;
  const Terms* kept = setup.room ? lobby_.rooms().kept_private_terms(*setup.room) : nullptr;
  if (kept != nullptr && !play.is_private) {
    setup.is_private = true;
    if (agrees(play.terms, *kept)) setup.terms = *kept;
  }
  const std::vector<Cell> opening = play.moves.value_or(std::vector<Cell>());
  if (auto problem = choose_opening(setup, opening)) return problem;
  if (auto problem = lobby_.make_space(setup.room.has_value())) return problem;

  if (play.bot) {
    const ByMark<PlayerHold> seats{player, players_.new_bot(*play.bot, bot_name(*play.bot))};
    lobby_.begin(session, setup, opening.size() % 2 == 0 ? seats : seats.swapped(), opening);
  } else if (const PlayerHold waiter = setup.room ? nullptr : lobby_.quick_waiter(setup.terms)) {
    lobby_.begin(session, setup, {waiter, player});
  } else {
    lobby_.wait(player, setup);
  }
  return std::nullopt;
}

Problem LobbyRequests::join_room(Session& session, const Room& room, const request::Play& play) {
  if (!room.waiter || play.bot)
    return Error{ErrorCause::room_full, "That room is in use. Watch it, or choose another.", {.room = play.room}};
  const Setup& setup = room.setup;
  if (agrees(play.terms, setup.terms) && play.is_private.value_or(setup.is_private) == setup.is_private)
    return agree(session, {}, setup, {room.waiter, session.player}, {});
  const char* privacy = play.is_private.value_or(false) ? ", in public" : "";
  if (setup.is_private) privacy = ", in private";
  const std::string why = fmt::format("That room plays {}{}. Give only the room's name to accept those terms.",
                                      describe(setup.terms), privacy);
  return Error{ErrorCause::terms_differ, why, {.terms = fields_of(setup.terms)}};
}

Problem LobbyRequests::handle(Session& session, const request::Join& join) {
  const PlayerHold& player = session.player;
  const auto name = parse_name_field("player", join.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const auto* waiting = named && named != player ? named->doing<activity::Waiting>() : nullptr;
  if (waiting == nullptr || waiting->setup.room)
    return Error{ErrorCause::nothing_offered, "That player is not waiting now.", {.player = name->text}};
  return agree(session, plain_unless_named(join.terms), waiting->setup, {named, player}, {});
}

// Someone who is only waiting may agree to a game, and so gives up that wait.
Problem LobbyRequests::agree(Session& session, const TermsFields& expected, const Setup& setup,
                             ByMark<PlayerHold> seats, std::vector<Cell> opening) {
  if (session.player->is_engaged()) return check_free(*session.player);
  if (!agrees(expected, setup.terms)) {
    const std::string why = fmt::format("The terms are now {}.", describe(setup.terms));
    return Error{ErrorCause::terms_differ, why, {.terms = fields_of(setup.terms)}};
  }
  if (auto problem = lobby_.make_space(false)) return problem;
  lobby_.begin(session, setup, std::move(seats), std::move(opening));
  return std::nullopt;
}

Problem LobbyRequests::handle(Session& session, const request::Challenge& challenge) {
  const PlayerHold& player = session.player;
  const auto name = parse_name_field("player", challenge.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const auto terms = resolve(challenge.terms);
  if (!terms) return terms.error();
  auto setup = setup_in(challenge.room, challenge.is_private);
  if (!setup) return setup.error();
  setup->terms = *terms;
  if (auto problem = check_free(*player)) return problem;
  return lobby_.make_challenge(
      {.from = player, .to = named, .setup = *setup, .challengers_mark = challenge.mark.value_or(NOUGHT)}, *name);
}

Problem LobbyRequests::handle(Session& session, const request::Accept& accept) {
  const PlayerHold& player = session.player;
  const auto name = parse_name_field("player", accept.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  const Challenge* challenge = named ? lobby_.challenges().find(*named, *player) : nullptr;
  if (challenge == nullptr)
    return Error{ErrorCause::nothing_offered, "That player is not challenging you now.", {.player = name->text}};
  return accept_challenge(session, *challenge, plain_unless_named(accept.terms));
}

Problem LobbyRequests::accept_challenge(Session& session, const Challenge& challenge, const TermsFields& expected) {
  const ByMark<PlayerHold> seats{challenge.from, challenge.to};
  return agree(session, expected, challenge.setup, challenge.challengers_mark == NOUGHT ? seats : seats.swapped(),
               challenge.opening);
}

Problem LobbyRequests::handle(Session& session, const request::Decline& decline) {
  const auto name = parse_name_field("player", decline.player);
  if (!name) return name.error();
  const PlayerHold named = players_.holder_of(*name);
  if (const Challenge* challenge = named ? lobby_.challenges().find(*named, *session.player) : nullptr) {
    lobby_.challenges().decline(*challenge);
  } else if (auto* theirs = named ? named->doing<activity::MayRematch>() : nullptr;
             theirs != nullptr && theirs->offered && theirs->opponent.lock() == session.player) {
    theirs->offered = false;
    context_.outbox.send(named->connection, message::Declined{session.player->name.text});
  } else if (!named || games_.offers.decline_all(*session.player, *named) == 0) {
    return Error{
        ErrorCause::nothing_offered, "That player has no challenge or offer for you now.", {.player = name->text}};
  }
  return context_.answer(session, message::Done{});
}

Problem LobbyRequests::handle(Session& session, const request::Rematch& rematch) {
  const PlayerHold& player = session.player;
  if (auto problem = check_free(*player)) return problem;
  auto* mine = player->doing<activity::MayRematch>();
  if (rematch.game && (mine == nullptr || mine->last_game != rematch.game))
    return rematch_from_record(session, *rematch.game);
  if (mine == nullptr) return Error{ErrorCause::no_rematch, R"(There is nobody to play again. Send "play".)"};
  if (auto problem = lobby_.make_space(false)) return problem;
  const PlayerHold opponent = mine->bot ? players_.new_bot(*mine->bot, bot_name(*mine->bot)) : mine->opponent.lock();

  if (mine->bot || opponent->doing<activity::MayRematch>()->offered) {
    const activity::MayRematch agreed = *mine;
    player->activity = activity::Idle{};
    opponent->activity = activity::Idle{};
    lobby_.begin(session, agreed.setup, seats_for_rematch(agreed.setup, player, agreed.last_mark, opponent),
                 agreed.opening);
    return std::nullopt;
  }
  context_.outbox.send(player->connection, message::Waiting{});
  if (!std::exchange(mine->offered, true)) context_.outbox.send(opponent->connection, message::RematchOffered{});
  return std::nullopt;
}

// One of the two has been away since the game. The opponent may be doing anything by now, so this is a challenge.
Problem LobbyRequests::rematch_from_record(Session& session, GameId game) try {
  const PlayerHold& player = session.player;
  const auto record = context_.storage.game(game);
  const GameHeader header = record ? record->header : GameHeader{};
  const Mark last_mark = header.players.nought == player->id ? NOUGHT : CROSS;
  if (!record || header.players[last_mark] != player->id || header.setup.tournament != 0)
    return Error{ErrorCause::no_such_game, "You played no casual game of that number."};
  std::vector<Cell> opening = header.repeats_opening ? std::vector<Cell>() : game_of(*record).opening();

  const PlayerRecord stored = context_.storage.player(header.players[other(last_mark)]);
  if (stored.bot) {
    const PlayerHold bot = players_.new_bot(*stored.bot, bot_name(*stored.bot));
    return agree(session, {}, header.setup, seats_for_rematch(header.setup, player, last_mark, bot),
                 std::move(opening));
  }
  const PlayerHold opponent = players_.held_as(stored);
  const Challenge* theirs = opponent ? lobby_.challenges().find(*opponent, *player) : nullptr;
  if (theirs != nullptr && theirs->rematch_of == game) return accept_challenge(session, *theirs, {});
  return lobby_.make_challenge({.from = player,
                                .to = opponent,
                                .setup = header.setup,
                                .challengers_mark = other(last_mark),
                                .rematch_of = game,
                                .opening = std::move(opening)},
                               stored.name);
} catch (const DamagedRecord& error) {
  return damaged(error);
}

Problem LobbyRequests::handle(Session& session, const request::Leave& leave) {
  const auto room = parse_optional_name("room", leave.room);
  if (!room) return room.error();
  if (const auto& name = *room) games_.subscriptions.remove(session.connection, Topic::room(*name));
  if (leave.game) games_.subscriptions.remove(session.connection, Topic::game(*leave.game));
  context_.outbox.send(session.connection, message::Left{});
  if (leave.game || leave.room || !session.player) return std::nullopt;
  lobby_.withdraw(*session.player);
  if (session.player->game() != nullptr) games_.running.abandon(*session.player);
  return std::nullopt;
}

}  // namespace ttt::server
