#include "server/hub/hub.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "server/runtime/answers.hpp"
#include "server/runtime/connection_limiter.hpp"
#include "server/runtime/invariants.hpp"

namespace ttt::server {
namespace {

// Besides the time that a request takes here, it is charged about what sending its messages will take.
constexpr Nanos cost_of_a_message{1'000};
constexpr Nanos cost_of_a_byte{1};

Problem check_access(const Session& session, Access access) {
  if (access == Access::anyone) return std::nullopt;
  if (!session.greeted) return Error{ErrorCause::hello_first, R"(Start with {"type":"hello","name":"your name"}.)"};
  if (access == Access::player && !session.player) {
    return Error{ErrorCause::guest_cannot_play, R"(A guest can only look on. Connect again without "guest".)"};
  }
  if (access == Access::admin && !session.viewer.admin) {
    return Error{ErrorCause::needs_admin_key, "That needs the server's admin key, and yours is missing or wrong."};
  }
  return std::nullopt;
}

}  // namespace

Hub::Hub(Settings settings, Storage& storage, Now now) : context_{std::move(settings), storage, now} {
  context_.waiting_since = [this](ConnectionId connection) -> std::optional<Instant> {
    const Session* session = find(connection);
    if (session == nullptr || session->backlog.empty()) return std::nullopt;
    return session->backlog.front().arrived;
  };
  context_.end_postponement = [this](ConnectionId connection) {
    Session& session = sessions_.at(connection);
    std::string id = std::exchange(session.postponed_id, std::nullopt).value();
    turns_.update(session);
    return id;
  };
  context_.viewer_on = [this](ConnectionId connection) { return sessions_.at(connection).viewer; };
  const GameQuery unfinished{.finished = false, .with_private = true, .limit = std::numeric_limits<int>::max()};
  const std::vector<GameRecord> records = storage.games(unfinished);
  std::set<GameId> tournament_games;
  for (const GameRecord& record : records | std::views::reverse) {
    const LiveGame& live = referee_.restore(record);
    lobby_.game_restored(live);
    if (live.in_tournament()) tournament_games.insert(live.header.id);
  }
  runner_.restore(std::move(tournament_games));
  for (const auto& [id, school_class] : classes_.all()) class_tournaments_.follow_names(id);
}

Session* Hub::find(ConnectionId connection) {
  const auto found = sessions_.find(connection);
  return found == sessions_.end() ? nullptr : &found->second;
}

void Hub::connect(ConnectionId connection, std::string address, Now now) {
  context_.now = now;
  Session& session = sessions_[connection];
  session.connection = connection;
  session.address = std::move(address);
  session.party = session.address;
  context_.after(limits::hello_time, session.hello_deadline,
                 [this, &session] { refuse(session, too_slow_to_greet()); });
}

void Hub::receive(ConnectionId connection, std::string_view line, Instant arrived, Now now) {
  Session* session = find(connection);
  if (session == nullptr) return;
  context_.now = now;
  if (played_at_once(*session, line, arrived)) return;
  session->backlog.push({std::string(line), arrived});
  turns_.update(*session);
}

// A player has only one move to make, so moves need not take turns. After a refused one they do, until one is accepted.
bool Hub::played_at_once(Session& session, std::string_view line, Instant arrived) {
  constexpr std::size_t longest_likely_move = 256;
  if (!session.player || session.player->game() == nullptr || session.last_move_refused) return false;
  if (!session.backlog.empty() || session.held_up() || line.size() > longest_likely_move) return false;
  DecodedRequest decoded = decode_request(line);
  if (!decoded.request || !decoded.request->is<request::Move>()) return false;
  serve(session, std::move(decoded), arrived);
  handle_events();
  return true;
}

void Hub::end_input(ConnectionId connection, Now now, const Problem& why) {
  Session* session = find(connection);
  if (session == nullptr) return;
  context_.now = now;
  const bool all_answered = session->backlog.empty() && !session->postponed_id;
  session->backlog.push({.arrived = now.steady, .is_the_end = true, .why_it_ended = why});
  if (!all_answered) return turns_.update(*session);
  // At once, so that its name is free for a `hello` that came after it.
  serve_backlog(*session);
  handle_events();
}

void Hub::disconnect(ConnectionId connection, Now now) {
  Session* session = find(connection);
  if (session == nullptr) return;
  context_.now = now;
  close(*session);
  handle_events();
}

bool Hub::wants_input(ConnectionId connection) const {
  const auto found = sessions_.find(connection);
  return found == sessions_.end() || found->second.backlog.bytes() < limits::backlog_bytes;
}

void Hub::set_behind_with_reading(ConnectionId connection, bool behind) {
  Session* session = find(connection);
  if (session == nullptr) return;
  session->behind_with_reading = behind;
  turns_.update(*session);
}

bool Hub::serve_next(Now now) {
  if (turns_.empty()) return false;
  context_.now = now;
  const auto meter = [this] {
    return context_.settings.stopwatch() + (cost_of_a_message * std::ssize(context_.outbox.deliveries())) +
           (cost_of_a_byte * static_cast<Nanos::rep>(context_.outbox.bytes_to_send()));
  };
  Session& session = turns_.take();
  const ConnectionId connection = session.connection;
  const Nanos before = meter();
  serve_backlog(session);
  handle_events();
  turns_.charge(find(connection), meter() - before);
  return true;
}

void Hub::serve_backlog(Session& session) {
  const Input& input = session.backlog.front();
  if (input.is_the_end) {
    if (input.why_it_ended) context_.send_error(session.connection, *input.why_it_ended);
    return close(session);
  }
  DecodedRequest decoded = decode_request(input.line);
  if (!std::exchange(session.was_delayed, false)) {
    if (const Millis delay = delay_for(session, decoded); delay > Millis{}) {
      session.was_delayed = true;
      return context_.after(delay, session.delay, [this, &session] { turns_.update(session); });
    }
  }
  const Instant arrived = input.arrived;
  session.backlog.pop();
  serve(session, std::move(decoded), arrived);
}

Millis Hub::delay_for(Session& session, const DecodedRequest& decoded) {
  if (!decoded.request || decoded.request->is<request::Move>()) return {};
  if (const auto* hello = decoded.request->as<request::Hello>(); hello != nullptr && !session.greeted)
    return admission_.delay_for(session, *hello);
  return session.player ? session.player->slowed_until - context_.now.steady : Millis{};
}

void Hub::serve(Session& session, DecodedRequest decoded, Instant arrived) {
  const auto by_kind = [&](const auto& held) { return dispatch(session, held); };
  arrived_ = arrived;
  context_.outbox.expect_answer(session.connection, std::move(decoded.id));
  if (!session.allowance.spend(arrived)) {
    refuse(session, {ErrorCause::too_many_requests,
                     fmt::format("Too many requests: send at most {} in a burst and {} a second.",
                                 limits::request_burst, limits::requests_a_second),
                     {.limit = limits::request_burst}});
  } else if (const Problem problem = decoded.request ? decoded.request->visit(by_kind) : decoded.request.error()) {
    refuse(session, *problem);
  }
}

void Hub::job_finished(const Ticket& ticket, Nanos took, Now now) {
  context_.now = now;
  context_.jobs.finish(ticket, took);
  handle_events();
}

bool Hub::expire_next(Instant due, Now now) {
  context_.now = now;
  if (!context_.deadlines.fire_next(due)) return false;
  handle_events();
  return true;
}

Outbox& Hub::commit() {
  if (context_.storage.commit()) ++context_.tally.commits;
  context_.jobs.give_out_turns();
  committed_.clear();
  std::swap(committed_, context_.outbox);
  return committed_;
}

void Hub::sent(Now now) {
  context_.now = now;
  referee_.states_sent();
}

void Hub::handle_events() {
  while (!context_.events.empty()) {
    const Event event = std::move(context_.events.front());
    context_.events.pop_front();
    std::visit([this](const auto& held) { handle(held); }, event);
  }
}

void Hub::handle(const event::GameFinished& finished) {
  ladders_.game_finished(*finished.game);
  if (finished.game->in_tournament()) {
    runner_.game_finished(*finished.game);
  } else {
    lobby_.game_finished(finished);
  }
}

void Hub::handle(const event::Renamed& renamed) {
  context_.outbox.send(renamed.player->connection, message::Renamed{renamed.player->name.text});
}

void Hub::handle(const event::MembersChanged& changed) {
  const SchoolClass* school_class = classes_.find(changed.class_id);
  if (school_class == nullptr) return;
  for (const Member& member : school_class->members) {
    for (const ConnectionId connection : member.connections) sessions_.at(connection).viewer.class_id = member.class_id;
  }
  class_tournaments_.members_changed(changed.class_id);
}

void Hub::handle(const event::SignedOut& signed_out) {
  if (Session* session = find(signed_out.connection))
    refuse(*session, {ErrorCause::signed_out, "Your code has been ended. Ask your teacher for a new one."});
}

void Hub::handle(const event::AnswerDue& due) {
  Session* session = find(due.asker);
  if (session == nullptr) return;
  context_.outbox.expect_answer(due.asker, std::exchange(session->postponed_id, std::nullopt).value());
  if (const Problem problem = due.answer(*session)) refuse(*session, *problem);
  if (Session* still_open = find(due.asker)) turns_.update(*still_open);
}

template <class Kind>
Problem Hub::dispatch(Session& session, const Kind& request) {
  if (auto problem = check_access(session, Kind::access)) return problem;
  return handle(session, request);
}

Problem Hub::handle(Session& session, const request::Ping& /*ping*/) {
  context_.outbox.send(session.connection, message::Pong{});
  return std::nullopt;
}

void Hub::answer_with_next_state(Session& session) {
  postpone_answer(context_, session);
  session.player->game()->asker = session.connection;
}

Problem Hub::handle(Session& session, const request::Move& move) {
  Problem problem = referee_.move(*session.player, move, arrived_);
  session.last_move_refused = problem.has_value();
  if (problem) return problem;
  if (const LiveGame* live = session.player->game(); live != nullptr && live->game.turn_is_held())
    answer_with_next_state(session);
  session.allowance.refill();
  players_.reseats().close(session.player->id);
  return std::nullopt;
}

Problem Hub::handle(Session& session, const request::Watch& watch) {
  return watch.tournament ? tournament_requests_.watch(session, *watch.tournament)
                          : game_queries_.watch(session, watch);
}

Problem Hub::handle(Session& session, const request::Who& /*who*/) {
  message::People answer;
  for (const auto& [connection, each] : sessions_) {
    const Player* player = each.player.get();
    if (player == nullptr || static_cast<std::size_t>(++answer.connected) > limits::listed_people) continue;
    answer.people.push_back({player->name.text,
                             player->game() != nullptr ? std::optional(player->game()->header.id) : std::nullopt,
                             player->tournament_name()});
  }
  std::ranges::sort(answer.people, {}, &message::Person::name);
  context_.outbox.send(session.connection, answer);
  return std::nullopt;
}

Problem Hub::handle(Session& session, const request::Leave& leave) {
  if (leave.tournament) return tournament_requests_.leave(session, *leave.tournament);
  if (auto problem = game_queries_.stop_watching(session, leave)) return problem;
  context_.outbox.send(session.connection, message::Left{});
  if (leave.game || leave.room || !session.player) return std::nullopt;
  lobby_.withdraw(*session.player);
  if (session.player->game() != nullptr) referee_.abandon(*session.player);
  return std::nullopt;
}

void Hub::refuse(Session& session, const Error& error) {
  context_.send_error(session.connection, error);
  if (closes(error.code)) close(session);
}

void Hub::close(Session& session) {
  const ConnectionId connection = session.connection;
  subscriptions_.remove_watcher(connection);
  if (Member* member = classes_.member(session.member)) member->connections.erase(connection);
  if (const PlayerHold& player = session.player) {
    players_.left(*player);
    lobby_.depart(*player, Lapse::left);
    referee_.player_dropped(*player);
    runner_.player_changed(*player);
  }
  context_.outbox.close(connection);
  turns_.remove(session);
  sessions_.erase(connection);
}

void Hub::check_invariants() const {
  invariant(context_.events.empty(), "every event is handled before the hub returns");
  for (const auto& [connection, session] : sessions_) {
    invariant(session.greeted != session.hello_deadline.when().has_value(), "only the ungreeted have a deadline");
    invariant(session.turn.has_value() == session.may_be_served(), "whoever may be served has a turn");
    invariant(!session.history.busy() || session.postponed_id, "a read of history holds up later requests");
    invariant(!session.player || session.player->connection == connection, "a session's player is on its connection");
    const Member* member = classes_.member(session.member);
    invariant(session.member == 0 || (member != nullptr && member->connections.contains(connection)),
              "whoever is signed in is a member");
  }
  for (const PlayerHold& player : players_.held()) {
    const auto session = sessions_.find(player->connection);
    const bool connected = session != sessions_.end() && session->second.player == player;
    invariant(connected || player->connection == ConnectionId::none, "a player's connection has a session");
    invariant(connected || player->is_engaged() || player->member != nullptr,
              "a name is held only by a connection, a seat, an entry or a class");
    invariant(player->game() == nullptr || referee_.find(player->game()->header.id) == player->game(),
              "a seated player's game is running");
    invariant(player->tournament() == 0 || runner_.has_entrant(*player), "an entered player is an entrant");
  }
  for (const ConnectionId watcher : subscriptions_.watchers())
    invariant(sessions_.contains(watcher), "a watcher has a session");
  classes_.check_invariants();
  referee_.check_invariants();
  lobby_.check_invariants();
  runner_.check_invariants();
}

}  // namespace ttt::server
