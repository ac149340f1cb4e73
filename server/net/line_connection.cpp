// A connection that carries one JSON message a line.
#include <boost/asio/write.hpp>

#include "common/protocol/line_framer.hpp"
#include "server/net/protocol_detector.hpp"

namespace ttt::server {
namespace {

class LineConnection final : public Connection {
 public:
  LineConnection(Loop& loop, Stream stream, ConnectionLimiter::Pass pass)
      : Connection(std::move(pass)), loop_(loop), stream_(std::move(stream)) {}

  void queue(std::string_view body, std::string_view ending) override {
    queued_.reserve(queued_.size() + body.size() + ending.size() + 1);
    queued_.append(body).append(ending).push_back('\n');
  }

  void flush(bool may_read) override {
    if (stream_.is_open() && sending_.empty() && !queued_.empty()) write();
    if (!stream_.is_open()) return;
    if (closing() && unsent() == 0) {
      // Closing with input unread would reset the connection and could lose the last error, so it is read to its end.
      stream_.end_sending();
      if (input_ == InputState::ended) loop_.disconnect(*this);
    }
    if (may_read && input_ == InputState::paused) read();
  }

  std::size_t unsent() const override { return queued_.size() + sending_.size(); }
  Stream& stream() override { return stream_; }

  void finish_read(error_code error, std::string_view bytes) {
    input_ = error ? InputState::ended : InputState::paused;
    if (error && error != asio::error::eof) {
      loop_.disconnect(*this);
      return;
    }
    if (!closing() && !had_too_long_a_line_) pass_lines_to_hub(bytes);
    loop_.flush_soon(*this);
  }

 private:
  enum class InputState : std::uint8_t { paused, reading, ended };

  void read() {
    input_ = InputState::reading;
    auto done = [this, alive = shared_from_this()](error_code error, std::size_t count) {
      finish_read(error, {buffer_.data(), count});
    };
    if (stream_.encrypted()) {
      stream_.read(asio::buffer(buffer_), std::move(done));
    } else {
      stream_.socket().async_read_some(asio::buffer(buffer_), std::move(done));  // This saves an allocation.
    }
  }

  void pass_lines_to_hub(std::string_view bytes) {
    const auto on_line = [this](std::string_view line) { loop_.receive(*this, line); };
    const bool ended = input_ == InputState::ended;
    if (!framer_.feed(bytes, on_line) || (ended && !framer_.finish(on_line))) {
      had_too_long_a_line_ = true;
      loop_.end_input(*this, line_too_long());
    } else if (ended) {
      loop_.end_input(*this);
    }
  }

  // The kernel nearly always takes everything at once, so a plain connection tries that before an asynchronous write.
  void write() {
    error_code error;
    const std::size_t written = stream_.write_now(asio::buffer(queued_), error);
    if (error && error != asio::error::would_block) {
      loop_.disconnect(*this);
      return;
    }
    sending_.assign(queued_, written);
    std::string().swap(queued_);  // Unlike `clear`, this frees the memory, which an idle player should not hold.
    if (sending_.empty()) return;
    asio::async_write(stream_, asio::buffer(sending_),
                      [this, alive = shared_from_this()](error_code failure, std::size_t) { finish_write(failure); });
  }

  void finish_write(error_code error) {
    std::string().swap(sending_);
    if (error) {
      loop_.disconnect(*this);
    } else {
      loop_.flush_soon(*this);
    }
  }

  Loop& loop_;
  Stream stream_;
  LineFramer framer_{limits::line_bytes};
  std::array<char, 256> buffer_{};  ///< Every idle player has one, so it is only large enough for a usual request.
  std::string queued_;
  std::string sending_;  ///< What the write in progress is sending.
  InputState input_ = InputState::paused;
  bool had_too_long_a_line_ = false;  ///< The rest of the input is then discarded.
};

}  // namespace

void serve_lines(Loop& loop, Arrival arrival) {
  const auto connection = std::make_shared<LineConnection>(loop, std::move(arrival.stream), std::move(arrival.pass));
  loop.attach(connection, rate_limit_key(arrival.peer), arrival.refusal);
  connection->finish_read(arrival.input_ended ? asio::error::eof : error_code(), arrival.first_bytes);
}

}  // namespace ttt::server
