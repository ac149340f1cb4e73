#include "server/core/hub.hpp"

#include <fmt/core.h>

#include "common/protocol/codec.hpp"
#include "common/protocol/overloaded.hpp"
#include "server/core/secrets.hpp"

namespace ttt::server {

Hub::Hub(Settings settings, Storage& storage, Now now)
    : context_{std::move(settings), storage, now},
      referee_(context_, players_, audience_, [this](const LiveGame& live) { lobby_.game_over(live); }) {
  const GameQuery unfinished{.finished = false, .with_private = true, .limit = 2 * limits::running_games};
  for (const GameRecord& record : storage.games(unfinished)) lobby_.game_restored(referee_.restore(record));
}

void Hub::connect(ConnectionId connection, Now now) {
  context_.now = now;
  Session& session = sessions_[connection];
  session.connection = connection;
  context_.after(limits::hello_time, session.hello_deadline, [this, &session] {
    refuse(session, {ErrorCode::hello_timeout,
                     fmt::format(R"(Say "hello" within {} s of connecting.)", limits::hello_time.count())});
  });
}

void Hub::receive(ConnectionId connection, std::string_view line, Now now) {
  const auto found = sessions_.find(connection);
  if (found == sessions_.end()) return;
  Session& session = found->second;
  context_.now = now;

  auto [id, request] = decode_request(line);
  context_.outbox.expect_answer(connection, std::move(id));
  if (!session.allowance.spend(now.steady)) {
    refuse(session,
           {ErrorCode::rate_limited, fmt::format("Too many requests: send at most {} in a burst and {} a second.",
                                                 limits::request_burst, limits::requests_a_second)});
  } else if (const Problem problem = request ? dispatch(session, *request) : request.error()) {
    refuse(session, *problem);
  }
}

void Hub::disconnect(ConnectionId connection, Now now, const Problem& why) {
  const auto found = sessions_.find(connection);
  if (found == sessions_.end()) return;
  context_.now = now;
  if (why) context_.refuse(connection, {*why});
  close(found->second);
}

void Hub::bot_moved(GameId game, int ply, Cell cell, Now now) {
  context_.now = now;
  referee_.bot_moved(game, ply, cell);
}

void Hub::expire(Instant due, Now now) {
  context_.now = now;
  context_.deadlines.fire(due);
}

const Outbox& Hub::commit() {
  context_.storage.commit();
  committed_.clear();
  std::swap(committed_, context_.outbox);
  return committed_;
}

Problem Hub::dispatch(Session& session, const Request& request) {
  if (std::holds_alternative<request::Ping>(request)) {
    context_.outbox.send(session.connection, message::Pong{});
    return std::nullopt;
  }
  if (const auto* greeting = std::get_if<request::Hello>(&request)) return hello(session, *greeting);
  if (!session.greeted) return Error{ErrorCode::hello_first, R"(Start with {"type":"hello","name":"your name"}.)"};

  const PlayerHold& player = session.player;
  const auto guest = []() -> Problem {
    return Error{ErrorCode::forbidden, R"(A guest can only look on. Connect again without "guest".)"};
  };
  return std::visit(
      Overloaded{
          [&](const request::Move& move) -> Problem {
            if (!player) return guest();
            if (referee_.move(*player, move)) session.allowance.refill();
            return std::nullopt;
          },
          [&](const request::Play& play) { return player ? lobby_.play(player, play) : guest(); },
          [&](const request::Resign& resign) { return player ? referee_.resign(*player, resign) : guest(); },
          [&](const request::Rematch&) { return player ? lobby_.rematch(player) : guest(); },
          [&](const request::Leave& target) { return leave(session, target); },
          [&](const request::Watch& target) { return gallery_.watch(session, target); },
          [&](const request::Replay& target) { return gallery_.replay(session, target); },
          [&](const request::List& list) { return gallery_.list(session, list); },
          [](const request::Hello&) { return Problem(); },
          [](const request::Ping&) { return Problem(); },
      },
      request);
}

Problem Hub::hello(Session& session, const request::Hello& hello) {
  if (session.greeted) return bad_request(R"("hello" was said already. Connect again to be someone else.)");
  if (hello.protocol.value_or(protocol_version) != protocol_version) {
    return Error{ErrorCode::bad_protocol, fmt::format("This server speaks protocol {}.", protocol_version)};
  }
  if (auto problem = check_secrets(session, hello)) return problem;
  const auto name = parse_name(hello.name);
  if (!name) return Error{ErrorCode::bad_name, "A name " + name.error() + '.'};

  if (hello.guest.value_or(false)) {
    context_.outbox.send(session.connection, message::Welcome{.protocol = protocol_version, .name = name->text});
  } else {
    auto claim = players_.claim(*name, hello.token);
    if (!claim) return claim.error();
    welcome(session, std::move(*claim));
  }
  session.greeted = true;
  session.hello_deadline.cancel();
  return std::nullopt;
}

// The admin key opens the door as well, so that a teacher needs only the one secret.
Problem Hub::check_secrets(Session& session, const request::Hello& hello) const {
  const Settings& settings = context_.settings;
  const auto matches = [](const auto& given, const auto& right) {
    return given && right && same_secret(*given, *right);
  };
  session.admin = matches(hello.admin_key, settings.admin_key);
  if (session.admin || !settings.password || matches(hello.password, settings.password)) return std::nullopt;
  if (++session.wrong_secrets > limits::wrong_secrets) {
    return Error{ErrorCode::rate_limited,
                 fmt::format("A connection may try {} wrong passwords.", limits::wrong_secrets)};
  }
  return Error{ErrorCode::bad_password, hello.password ? "That password is wrong. Ask whoever runs the server."
                                                       : "This server needs a password. Ask whoever runs it."};
}

void Hub::welcome(Session& session, Players::Claim claim) {
  Player& player = *claim.player;
  session.player = std::move(claim.player);
  const ConnectionId replaced = std::exchange(player.connection, session.connection);
  if (replaced != ConnectionId::none) {
    Session& old = sessions_.at(replaced);
    old.player.reset();
    refuse(old, {ErrorCode::replaced, "You connected again from somewhere else. Do not reconnect from here."});
    lobby_.stop_waiting(player);
  }

  message::Welcome answer{.protocol = protocol_version, .name = player.name.text, .token = std::move(claim.token)};
  const auto missed_id = std::exchange(player.missed_game, std::nullopt);
  players_.save(player);
  if (player.game != nullptr) {
    answer.game = player.game->header.id;
    context_.outbox.send(session.connection, answer);
    referee_.player_returned(player, replaced == ConnectionId::none);
    return;
  }
  const auto missed = missed_id ? context_.storage.game(*missed_id) : std::nullopt;
  if (missed) answer.game = missed->header.id;
  context_.outbox.send(session.connection, answer);
  if (missed)
    gallery_.show_finished(session.connection, *missed, missed->header.players.nought == player.id ? NOUGHT : CROSS);
}

Problem Hub::leave(Session& session, const request::Leave& leave) {
  if (auto problem = gallery_.stop_watching(session, leave)) return problem;
  context_.outbox.send(session.connection, message::Left{});
  if (leave.game || leave.room || !session.player) return std::nullopt;
  lobby_.depart(*session.player);
  if (session.player->game != nullptr) referee_.abandon(*session.player);
  return std::nullopt;
}

void Hub::refuse(Session& session, const Error& error) {
  context_.refuse(session.connection, {error});
  if (closes(error.code)) close(session);
}

void Hub::close(Session& session) {
  const ConnectionId connection = session.connection;
  audience_.remove_watcher(connection);
  if (const PlayerHold& player = session.player) {
    player->connection = ConnectionId::none;
    lobby_.depart(*player);
    referee_.player_dropped(*player);
  }
  context_.outbox.close(connection);
  sessions_.erase(connection);
}

}  // namespace ttt::server
