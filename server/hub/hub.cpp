#include "server/hub/hub.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/hub/parts.hpp"
#include "server/runtime/connection_limiter.hpp"

namespace ttt::server {
namespace {

// Besides the time that a request takes here, it is charged about what sending its messages will take.
constexpr Nanos cost_of_a_message{1'000};
constexpr Nanos cost_of_a_byte{1};

}  // namespace

Hub::Hub(Settings settings, Storage& storage, Now now)
    : context_{std::move(settings), storage, now}, parts_(std::make_unique<Parts>(context_)) {
  handle_events();
}

// Events and sessions hold players, who must go before the parts do.
Hub::~Hub() {
  context_.events.clear();
  context_.sessions.clear();
}

void Hub::connect(ConnectionId connection, std::string address, Now now) {
  context_.now = now;
  Session& session = context_.sessions[connection];
  session.connection = connection;
  session.address = std::move(address);
  session.party = session.address;
  context_.after(limits::hello_time, session.hello_deadline,
                 [this, &session] { refuse(session, too_slow_to_greet()); });
}

void Hub::receive(ConnectionId connection, std::string_view line, Instant arrived, Now now) {
  Session* session = context_.find_session(connection);
  if (session == nullptr) return;
  context_.now = now;
  if (played_at_once(*session, line, arrived)) return;
  session->backlog.push({std::string(line), arrived});
  context_.requests.update(*session);
}

// A move skips the queue, since a player has only one move to make. After a refused move the player's moves queue like
// other requests, until one is accepted.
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
  Session* session = context_.find_session(connection);
  if (session == nullptr) return;
  context_.now = now;
  const bool all_answered = session->backlog.empty() && !session->postponed_id;
  session->backlog.push({.arrived = now.steady, .is_the_end = true, .why_it_ended = why});
  if (!all_answered) {
    context_.requests.update(*session);
    return;
  }
  // It is closed at once, so that its name is free for a `hello` that came after it.
  serve_backlog(*session);
  handle_events();
}

void Hub::disconnect(ConnectionId connection, Now now) {
  Session* session = context_.find_session(connection);
  if (session == nullptr) return;
  context_.now = now;
  close(*session);
  handle_events();
}

bool Hub::wants_input(ConnectionId connection) const {
  const auto found = context_.sessions.find(connection);
  return found == context_.sessions.end() || found->second.backlog.bytes() < limits::backlog_bytes;
}

void Hub::set_behind_with_reading(ConnectionId connection, bool behind) {
  Session* session = context_.find_session(connection);
  if (session == nullptr) return;
  session->behind_with_reading = behind;
  context_.requests.update(*session);
}

bool Hub::serve_next(Now now) {
  if (context_.requests.empty()) return false;
  context_.now = now;
  const auto meter = [this] {
    return context_.settings.stopwatch() + (cost_of_a_message * std::ssize(context_.outbox.deliveries())) +
           (cost_of_a_byte * static_cast<Nanos::rep>(context_.outbox.bytes_to_send()));
  };
  Session& session = context_.requests.take();
  const ConnectionId connection = session.connection;
  const Nanos before = meter();
  serve_backlog(session);
  handle_events();
  context_.requests.charge(context_.find_session(connection), meter() - before);
  return true;
}

void Hub::serve_backlog(Session& session) {
  const Input& input = session.backlog.front();
  if (input.is_the_end) {
    if (input.why_it_ended) context_.send_error(session.connection, *input.why_it_ended);
    close(session);
    return;
  }
  DecodedRequest decoded = decode_request(input.line);
  if (!std::exchange(session.was_delayed, false)) {
    if (const Millis delay = delay_for(session, decoded); delay > Millis{}) {
      session.was_delayed = true;
      context_.after(delay, session.delay, [this, &session] { context_.requests.update(session); });
      return;
    }
  }
  const Instant arrived = input.arrived;
  session.backlog.pop();
  serve(session, std::move(decoded), arrived);
}

Millis Hub::delay_for(Session& session, const DecodedRequest& decoded) {
  if (!decoded.request || decoded.request->is<request::Move>()) return {};
  if (const auto* hello = decoded.request->as<request::Hello>(); hello != nullptr && !session.greeted)
    return parts_->admission.delay_for(session, *hello);
  if (decoded.request->is<request::WorkerHello>()) return parts_->admission.guess_delay(session.address);
  return session.player ? session.player->slowed_until - context_.now.steady : Millis{};
}

void Hub::serve(Session& session, DecodedRequest decoded, Instant arrived) {
  context_.request_arrived = arrived;
  context_.outbox.expect_answer(session.connection, std::move(decoded.id));
  if (!session.allowance.spend(arrived)) {
    refuse(session, {ErrorCause::too_many_requests,
                     fmt::format("Too many requests: send at most {} in a burst and {} a second.",
                                 limits::request_burst, limits::requests_a_second),
                     {.limit = limits::request_burst}});
  } else if (const Problem problem =
                 decoded.request ? parts_->dispatch(session, *decoded.request) : decoded.request.error()) {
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
  parts_->games.clocks.states_sent();
}

void Hub::handle_events() {
  while (!context_.events.empty()) {
    const Event event = std::move(context_.events.front());
    context_.events.pop_front();
    if (const auto* due = event.as<event::AnswerDue>()) {
      handle(*due);
    } else if (const auto* signed_out = event.as<event::SignedOut>()) {
      if (Session* session = context_.find_session(signed_out->connection)) refuse(*session, signed_out->why);
    } else {
      parts_->handle(event);
    }
  }
}

void Hub::handle(const event::AnswerDue& due) {
  Session* session = context_.find_session(due.asker);
  if (session == nullptr) return;
  context_.outbox.expect_answer(due.asker, std::exchange(session->postponed_id, std::nullopt).value());
  if (const Problem problem = due.answer(*session)) refuse(*session, *problem);
  if (Session* still_open = context_.find_session(due.asker)) context_.requests.update(*still_open);
}

void Hub::refuse(Session& session, const Error& error) {
  context_.send_error(session.connection, error);
  if (closes(error.code)) close(session);
}

void Hub::close(Session& session) {
  const ConnectionId connection = session.connection;
  parts_->greeter.sign_out(session);
  context_.outbox.close(connection);
  context_.requests.remove(session);
  context_.sessions.erase(connection);
}

Admission& Hub::admission(Now now) {
  context_.now = now;
  return parts_->admission;
}

bool Hub::needs_a_worker() const { return parts_->coursework.workers.needs_another(); }

void Hub::set_worker_trouble(std::string trouble) { parts_->coursework.workers.set_trouble(std::move(trouble)); }

std::size_t Hub::running_games() const { return parts_->games.running.all().size(); }

std::size_t Hub::attended_games() const {
  const auto is_attended = [](const auto& entry) { return entry.second->both_online(); };
  return static_cast<std::size_t>(std::ranges::count_if(parts_->games.running.all(), is_attended));
}

}  // namespace ttt::server
