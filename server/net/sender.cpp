#include "server/net/sender.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::server {
namespace {

/// A larger message is not copied for a connection until that is ready to write it.
constexpr std::size_t largest_copied_at_once = 4'096;
constexpr std::size_t bytes_a_flush = std::size_t{64} * 1024;
constexpr Millis between_checks{100};

}  // namespace

void Sender::add(const std::shared_ptr<Connection>& connection) {
  connection->id_ = ConnectionId{++last_id_};
  connections_.emplace(connection->id_, connection);
}

void Sender::disconnect(Connection& connection) {
  connection.stream().close();
  hub_.disconnect(connection.id_, clock_.now());
  all_unread_ -= std::exchange(connection.unread_, 0);
  connection.held_.clear();
  connection.held_bytes_ = 0;
  behind_.erase(connection.id_);
  connections_.erase(connection.id());  // This may destroy the connection.
}

void Sender::send(const Outbox& outbox, std::uint64_t moves, Instant now) {
  delayed_.begin_batch(moves, std::chrono::steady_clock::now());
  for (const Outbox::Delivery& delivery : outbox.deliveries()) {
    Connection* connection = find(delivery.to);
    if (connection == nullptr) continue;
    queue(*connection, outbox, delivery);
    schedule(*connection, delivery.urgency);
  }
  shared_bodies_.clear();
  for (const ConnectionId id : outbox.closes()) {
    if (Connection* connection = find(id)) {
      connection->closing_ = true;
      closing_.push_back({now + limits::closing_time, id});
      schedule(*connection, Outbox::Urgency::ordinary);
    }
  }
  write_to_players(now);
}

void Sender::schedule(Connection& connection, Outbox::Urgency urgency) {
  using enum Outbox::Urgency;
  // An ordinary message that is queued behind a state is sent with that state, which is then not delayed.
  if (urgency == ordinary && !connection.has_own_state_) {
    flush_soon(connection);
    return;
  }
  connection.has_own_state_ = true;
  if (urgency == own_turn) {
    delayed_.end_wait(connection.wait_for_turn_);
    to_move_.push_back(connection.shared_from_this());
  } else if (urgency != own_state || !delayed_.delay(connection.id_, connection.wait_for_turn_)) {
    other_players_.push_back(connection.shared_from_this());
  }
}

void Sender::write_to_players(Instant now) {
  while (const auto id = delayed_.take_due()) {
    Connection* player = find(*id);
    if (player != nullptr && delayed_.is_overdue(player->wait_for_turn_))
      other_players_.push_back(player->shared_from_this());
  }
  for (Connections* players : {&to_move_, &other_players_}) {
    for (const auto& player : *players) {
      if (player->has_own_state_) flush(*player, now);
    }
    players->clear();
  }
}

void Sender::queue(Connection& connection, const Outbox& outbox, const Outbox::Delivery& delivery) {
  const std::string_view body = outbox.text(delivery.body);
  const std::string_view ending = outbox.text(delivery.ending);
  if (body.size() <= largest_copied_at_once && connection.held_.empty()) {
    connection.queue(body, ending);
    return;
  }
  auto& shared = shared_bodies_[delivery.body.offset];
  if (!shared) shared = std::make_shared<const std::string>(body);
  connection.held_.push_back({shared, std::string(ending)});
  connection.held_bytes_ += body.size();
}

void Sender::flush_soon(Connection& connection) {
  if (!std::exchange(connection.awaiting_flush_, true)) to_flush_.push_back(connection.shared_from_this());
}

bool Sender::flush_next(Instant now) {
  while (!to_flush_.empty()) {
    const std::shared_ptr<Connection> next = std::move(to_flush_.front());
    to_flush_.pop_front();
    if (!next->awaiting_flush_ || next->has_own_state_) continue;  // `write_to_players` flushes those.
    flush(*next, now);
    return true;
  }
  return false;
}

void Sender::flush(Connection& connection, Instant now) {
  connection.awaiting_flush_ = false;
  connection.has_own_state_ = false;
  for (auto& held = connection.held_; !held.empty() && connection.unsent() < bytes_a_flush; held.pop_front()) {
    connection.queue(*held.front().body, held.front().ending);
    connection.held_bytes_ -= held.front().body->size();
  }
  connection.flush(hub_.wants_input(connection.id_));
  if (!connection.held_.empty() && connection.unsent() == 0) flush_soon(connection);
  count_unread(connection, now);
}

void Sender::count_unread(Connection& connection, Instant now) {
  const std::size_t unread = connection.stream().is_open() ? connection.unsent() + connection.held_bytes_ : 0;
  if (unread == connection.unread_) return;
  all_unread_ += unread - std::exchange(connection.unread_, unread);
  if (unread > limits::most_send_queue_bytes) {
    drop(connection);
    return;
  }

  const bool short_of_memory = all_unread_ > limits::all_send_queues_bytes;
  const bool behind = unread > (short_of_memory ? limits::send_queue_bytes / 64 : limits::send_queue_bytes);
  if (behind == behind_.contains(connection.id_)) return;
  hub_.set_behind_with_reading(connection.id_, behind);
  if (behind) {
    behind_.insert(connection.id_);
    connection.last_read_at_ = now;
  } else {
    behind_.erase(connection.id_);
  }
}

void Sender::drop_overdue(Instant now) {
  for (; !closing_.empty() && closing_.front().until <= now; closing_.pop_front()) {
    if (Connection* connection = find(closing_.front().connection)) disconnect(*connection);
  }
  if (now < next_check_) return;
  next_check_ = now + between_checks;
  drop_non_readers(now);
}

void Sender::drop_non_readers(Instant now) {
  std::vector<std::shared_ptr<Connection>> behind;
  for (const ConnectionId id : behind_) {
    Connection& connection = *behind.emplace_back(connections_.at(id));
    const std::uint64_t writes = connection.stream().writes();
    if (std::exchange(connection.writes_seen_, writes) != writes) connection.last_read_at_ = now;
  }
  // Those who have gone longest without reading are the first to go when memory runs out.
  std::ranges::sort(behind, {}, [](const auto& connection) { return connection->last_read_at_; });
  for (const auto& connection : behind) {
    if (now - connection->last_read_at_ >= limits::unread_time || all_unread_ > 4 * limits::all_send_queues_bytes)
      drop(*connection);
  }
}

void Sender::drop(Connection& connection) {
  drops_.write(LogLevel::info, fmt::format("dropped a connection that had {} bytes unread", connection.unread_));
  disconnect(connection);
}

Connection* Sender::find(ConnectionId id) const {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : found->second.get();
}

}  // namespace ttt::server
