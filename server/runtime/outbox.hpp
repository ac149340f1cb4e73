// The messages and jobs that the hub has produced. They are held until the changes that they report are stored.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/protocol/json_writer.hpp"
#include "server/runtime/job.hpp"

namespace ttt::server {

/// Never used twice in a server's life, so a late word from an old connection cannot be taken for a new one's.
enum class ConnectionId : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size): it is a counter.

/// A line for the operator's log. A client can cause any number, so each kind is rationed.
struct Notice {
  enum class Kind : std::uint8_t { guessing, damage, disk };
  static constexpr std::size_t kinds = 3;
  Kind kind = Kind::guessing;
  std::string text;
};

class Outbox {
 public:
  /// A stretch of the outbox's text, which any number of deliveries may share.
  struct Slice {
    std::size_t offset = 0;
    std::size_t length = 0;
  };

  enum class Urgency : std::uint8_t {
    ordinary,
    own_state,   ///< A state, to one of its players.
    last_state,  ///< The same, and no more follow unless they ask for another game.
    own_turn,    ///< A state, to the one who must move. Sending it starts their clock.
  };

  /// One message: a body, then an ending that is the reader's own.
  struct Delivery {
    ConnectionId to = ConnectionId::none;
    Slice body;
    Slice ending;
    Urgency urgency = Urgency::ordinary;
  };

  /// The next message to `asker` is the answer to a request, and echoes `id` (JSON text, or empty for none).
  void expect_answer(ConnectionId asker, std::string id) {
    asker_ = id.empty() ? ConnectionId::none : asker;
    request_id_ = std::move(id);
  }

  /// Undoes `expect_answer`, and returns the id.
  std::string take_request_id() {
    asker_ = ConnectionId::none;
    return std::exchange(request_id_, {});
  }

  /// Runs `work`, whose messages are all events, before the answer is sent.
  void before_answering(const auto& work) {
    const ConnectionId asker = std::exchange(asker_, ConnectionId::none);
    work();
    asker_ = asker;
  }

  /// Runs `work`, whose first message to `asker` answers an earlier request. The present request's answer is still due.
  void answering_late(ConnectionId asker, std::string id, const auto& work) {
    const ConnectionId present_asker = asker_;
    std::string present_id = take_request_id();
    expect_answer(asker, std::move(id));
    work();
    expect_answer(present_asker, std::move(present_id));
  }

  /// Messages to ConnectionId::none, the connection of a player who is away, go nowhere.
  void send(ConnectionId to, const auto& message) { send(to, prepare(message)); }

  /// Encodes a message, or the shared part of one, once for many readers.
  Slice prepare(const auto& message) {
    const std::size_t offset = text_.size();
    JsonWriter::append_open(text_, message);
    return since(offset);
  }
  void send(ConnectionId to, Slice prepared) { send(to, prepared, NoMoreFields{}); }

  /// `own` holds the fields that differ between readers.
  void send(ConnectionId to, Slice prepared, const auto& own) {
    if (to == ConnectionId::none) return;
    const std::size_t offset = text_.size();
    echo_request_id(to);
    JsonWriter::append_ending(text_, own);
    deliveries_.push_back({to, prepared, since(offset)});
    bytes_to_send_ += prepared.length + (text_.size() - offset);
  }

  void send_to_player(ConnectionId to, Slice state, const message::Viewpoint& viewpoint, bool is_last) {
    if (to == ConnectionId::none) return;
    send(to, state, viewpoint);
    const Urgency unless_to_move = is_last ? Urgency::last_state : Urgency::own_state;
    deliveries_.back().urgency = viewpoint.your_turn ? Urgency::own_turn : unless_to_move;
  }

  /// `json` is a whole message.
  void send_encoded(ConnectionId to, std::string_view json) {
    const std::size_t offset = text_.size();
    text_ += json.substr(0, json.size() - 1);  // The closing brace belongs to the ending.
    send(to, since(offset));
  }

  void log(Notice::Kind kind, std::string text) { notices_.push_back({kind, std::move(text)}); }

  /// Closes a connection once its messages are sent.
  void close(ConnectionId connection) { closes_.push_back(connection); }

  void start_job(Job job) { jobs_.push_back(std::move(job)); }
  void cancel_job(const Ticket& ticket) {
    if (std::erase_if(jobs_, [&](const Job& job) { return job.ticket == ticket; }) == 0)
      cancelled_jobs_.push_back(ticket);
  }

  /// They are the caller's to run.
  std::vector<Job> take_jobs() { return std::exchange(jobs_, {}); }
  /// Of the jobs of earlier outboxes.
  const std::vector<Ticket>& cancelled_jobs() const { return cancelled_jobs_; }
  const std::vector<Delivery>& deliveries() const { return deliveries_; }
  const std::vector<ConnectionId>& closes() const { return closes_; }
  const std::vector<Notice>& notices() const { return notices_; }
  std::string_view text(Slice slice) const { return std::string_view(text_).substr(slice.offset, slice.length); }
  /// What writing out all the deliveries would come to.
  std::size_t bytes_to_send() const { return bytes_to_send_; }
  bool empty() const {
    return deliveries_.empty() && closes_.empty() && jobs_.empty() && cancelled_jobs_.empty() && notices_.empty();
  }

  void clear() {
    text_.clear();
    deliveries_.clear();
    closes_.clear();
    jobs_.clear();
    cancelled_jobs_.clear();
    notices_.clear();
    bytes_to_send_ = 0;
    asker_ = ConnectionId::none;
  }

 private:
  struct NoMoreFields {};

  void echo_request_id(ConnectionId to) {
    if (to != asker_) return;
    text_.append(R"(,"id":)").append(std::exchange(request_id_, {}));
    asker_ = ConnectionId::none;
  }

  Slice since(std::size_t offset) const { return {offset, text_.size() - offset}; }

  std::string text_;
  std::vector<Delivery> deliveries_;
  std::vector<ConnectionId> closes_;
  std::vector<Job> jobs_;
  std::vector<Ticket> cancelled_jobs_;
  std::vector<Notice> notices_;
  std::size_t bytes_to_send_ = 0;
  ConnectionId asker_ = ConnectionId::none;
  std::string request_id_;
};

}  // namespace ttt::server
