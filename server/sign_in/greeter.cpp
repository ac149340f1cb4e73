#include "server/sign_in/greeter.hpp"

#include <fmt/core.h>

namespace ttt::server {
namespace {

Error already_greeted() {
  return {ErrorCause::already_greeted, R"("hello" was said already. Connect again to be someone else.)"};
}

}  // namespace

Problem Greeter::handle(Session& session, const request::Ping& /*ping*/) {
  return context_.answer(session, message::Pong{});
}

Problem Greeter::handle(Session& session, const request::Hello& hello) {
  if (!hello.name && !hello.code && !hello.transfer && !hello.unnamed.value_or(false) && !hello.seat_ticket)
    return field_error(ErrorCause::missing_field, "name", "is missing");
  if (session.greeted || session.is_worker) return already_greeted();
  if (hello.protocol.value_or(protocol_version) != protocol_version) {
    return Error{ErrorCause::bad_protocol,
                 fmt::format("This server speaks protocol {}.", protocol_version),
                 {.least = protocol_version, .most = protocol_version}};
  }
  if (hello.seat_ticket) {
    if (auto problem = greet_by_ticket(session, *hello.seat_ticket)) return problem;
  } else {
    if (auto problem = admission_.check_secrets(session, hello)) return problem;
    if (session.viewer.admin) session.party = "teacher";
    if (auto problem = greet(session, hello)) return problem;
  }
  session.greeted = true;
  session.hello_deadline.cancel();
  return std::nullopt;
}

Problem Greeter::handle(Session& session, const request::WorkerHello& hello) {
  if (session.greeted || session.is_worker) return already_greeted();
  if (auto problem = admission_.check_worker_key(session, hello.worker_key)) return problem;
  return places_.coursework.workers.attach(session, hello);
}

Problem Greeter::greet(Session& session, const request::Hello& hello) {
  if (hello.transfer) return greet_by_transfer(session, hello);
  if (hello.code) return greet_by_code(session, hello);
  if (hello.name) return greet_by_name(session, hello);
  if (hello.guest.value_or(false)) return field_error(ErrorCause::wrong_value, "unnamed", R"(cannot go with "guest")");
  auto claim = players_.claim_unnamed();
  if (!claim) return claim.error();
  welcome(session, std::move(*claim));
  return std::nullopt;
}

// The code is spent only if it has worked, since a namesake may hold the name for a while.
Problem Greeter::greet_by_transfer(Session& session, const request::Hello& hello) {
  const auto found = admission_.check_transfer(session, hello.transfer.value());
  if (!found) return found.error();
  const auto& [player, token] = *found;
  if (hello.guest.value_or(false)) {
    session.viewer.player = player.id;
    context_.outbox.send(session.connection,
                         message::Welcome{.protocol = protocol_version, .name = player.name.text, .token = token});
  } else if (auto problem = greet_by_name(session, {.name = player.name.text, .token = token})) {
    return problem;
  }
  transfers_.end(player.id);
  return std::nullopt;
}

// It plays as the member's bot, but is not signed in as the member, and is given no token.
Problem Greeter::greet_by_ticket(Session& session, const std::string& ticket) {
  Lease* seat = places_.coursework.workers.seat_with(ticket);
  const TournamentHold finals = seat != nullptr ? places_.tournaments.find(seat->tournament) : nullptr;
  if (!finals) return Error{ErrorCause::signed_out, "That ticket's job is over."};
  const PlayerHold& bot = classes_.member(seat->player)->bot;
  if (auto problem = check_may_be_seated(*finals, *bot)) return problem;
  seat->seated = session.connection;
  session.seated_in = seat->tournament_name;
  session.party = fmt::format("seat {}", seat->player);
  welcome(session, {bot});
  return std::nullopt;
}

// Otherwise a pupil could take over from what they handed in.
Problem Greeter::check_is_not_in_finals(const Player& player) const {
  const Session* present = context_.find_session(player.connection);
  if (present == nullptr || !present->seated_in) return std::nullopt;
  return Error{
      ErrorCause::name_in_finals,
      fmt::format(
          "The bot that you handed in is playing in {}. Wait until that is over, or ask your teacher to end it.",
          present->seated_in->text),
      {.name = player.name.text, .tournament = present->seated_in->text}};
}

Problem Greeter::greet_by_code(Session& session, const request::Hello& hello) {
  const auto found = admission_.check_code(session, hello.code.value());
  if (!found) return found.error();
  const Member& member = **found;
  Players::Claim claim = hello.as_bot.value_or(false) ? Players::Claim{member.bot, member.bot_token}
                                                      : Players::Claim{member.person, member.person_token};
  if (!hello.guest.value_or(false)) {
    if (auto problem = check_is_not_in_finals(*claim.player)) return problem;
    welcome(session, std::move(claim));
    return std::nullopt;
  }
  message::Welcome answer{.protocol = protocol_version, .name = claim.player->name.text};
  sign_in_member(session, *claim.player, answer);
  return context_.answer(session, answer);
}

Problem Greeter::greet_by_name(Session& session, const request::Hello& hello) {
  const auto name = parse_name(hello.name.value());
  if (!name) return name_error(ErrorCause::bad_name, "name", "A name " + name.error() + '.');
  if (hello.guest.value_or(false)) {
    greet_guest(session, *name, hello.token);
    return std::nullopt;
  }
  if (auto problem = admission_.check_is_no_code(session, hello.name.value())) return problem;
  const auto is_held = [](const auto& claim) { return !claim && claim.error().code == ErrorCode::name_taken; };
  auto claim = players_.claim(*name, hello.token);
  if (is_held(claim) && (places_.entries.free_from_impostor(*name) || places_.entries.free_from_waiting_entry(*name)))
    claim = players_.claim(*name, hello.token);
  if (!claim) return claim.error();
  if (auto problem = check_is_not_in_finals(*claim->player)) return problem;
  welcome(session, std::move(*claim));
  return std::nullopt;
}

// With a token, a guest is shown what its owner would be.
void Greeter::greet_guest(Session& session, const Name& name, const std::optional<std::string>& token) {
  message::Welcome answer{.protocol = protocol_version, .name = name.text};
  if (const auto owner = players_.owner_of(token, name)) {
    session.viewer.player = owner->id;
    const PlayerHold held = players_.held_as(*owner);
    if (held && held->member != nullptr) sign_in_member(session, *held, answer);
  }
  context_.outbox.send(session.connection, answer);
}

void Greeter::sign_in_member(Session& session, const Player& player, message::Welcome& answer) {
  Member& member = *classes_.member(player.member->person_id);
  session.member = member.person_id;
  session.viewer.player = player.id;
  session.viewer.partner = player.id == member.person_id ? member.bot_id : member.person_id;
  session.viewer.class_id = member.class_id;
  session.party = fmt::format("member {}", member.person_id);
  member.connections.insert(session.connection);
  answer.class_name = classes_.find(member.class_id)->name.text;
  answer.class_tournaments = places_.class_tournaments.headings(member.class_id);
}

void Greeter::welcome(Session& session, Players::Claim claim) {
  Player& player = *claim.player;
  session.player = std::move(claim.player);
  session.viewer.player = player.id;
  player.address = session.address;
  player.seen_at = context_.now.wall;
  const ConnectionId replaced = std::exchange(player.connection, session.connection);
  if (replaced != ConnectionId::none) {
    context_.sessions.at(replaced).player.reset();
    const Error why{ErrorCause::replaced, "You connected again from somewhere else. Do not reconnect from here."};
    context_.events.emplace_back(event::SignedOut{replaced, why});
  }

  const auto missed_id = std::exchange(player.missed_game, std::nullopt);
  const auto missed_game =
      missed_id && player.game() == nullptr ? places_.stored_games.missed_state(*missed_id, player.id) : std::nullopt;
  const auto missed_tournament = std::exchange(player.missed_tournament, std::nullopt);
  players_.save(player);

  message::Welcome answer{.protocol = protocol_version,
                          .name = player.name.text,
                          .token = std::move(claim.token),
                          .tournament = player.tournament_name()};
  if (player.game() != nullptr) answer.game = player.game()->header.id;
  if (missed_game) answer.game = missed_game->game;
  if (const Tournament* tournament = player.entered_in()) answer.tournament_status = tournament->status;
  if (claim.follows_a_namesake) answer.new_player = true;
  if (session.seated_in) {
    answer.token.reset();
  } else if (player.member != nullptr) {
    sign_in_member(session, player, answer);
  }
  player.party = session.party;
  context_.outbox.send(session.connection, answer);

  if (replaced != ConnectionId::none) places_.lobby.taken_over(player);
  if (player.game() != nullptr) {
    places_.games.absences.player_returned(player, replaced == ConnectionId::none);
    places_.games.offers.remind(player);
  }
  if (missed_game) context_.outbox.send(session.connection, *missed_game);
  if (missed_tournament) places_.finished_tournaments.tell_missed_ending(session, *missed_tournament);
  places_.tournaments.player_changed(player);
}

void Greeter::sign_out(const Session& session) {
  places_.games.subscriptions.remove_watcher(session.connection);
  places_.coursework.uploads.connection_closed(session);
  places_.coursework.workers.connection_closed(session);
  if (Member* member = classes_.member(session.member)) member->connections.erase(session.connection);
  if (!session.player) return;
  Player& player = *session.player;
  players_.left(player);
  places_.lobby.depart(player, Lapse::left);
  places_.games.absences.player_dropped(player);
  places_.tournaments.player_changed(player);
}

}  // namespace ttt::server
