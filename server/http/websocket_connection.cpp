#include "server/http/websocket_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <list>

namespace ttt::server {

namespace beast = boost::beast;

// Beast calls this, by its name, to close a WebSocket's stream.
template <class Handler>
void async_teardown(beast::role_type role, Stream& stream, Handler&& handler) {
  stream.end_sending();
  Completion done = [next = std::forward<Handler>(handler)](error_code error, std::size_t) mutable { next(error); };
  beast::websocket::async_teardown(role, stream.socket(), std::move(done));
}

namespace {

using WebSocket = beast::websocket::stream<Stream, false>;  // Without compression.

class WebSocketConnection final : public Connection {
 public:
  WebSocketConnection(Loop& loop, Stream stream, ConnectionLimiter::Pass pass)
      : Connection(std::move(pass)), loop_(loop), stream_(std::move(stream)) {
    stream_.read_message_max(0);  // The limit is applied in `finish_read`, where the client can still be told why.
    stream_.auto_fragment(false);
    stream_.set_option(
        beast::websocket::stream_base::timeout{limits::http_time, beast::websocket::stream_base::none(), false});
  }

  void accept(const HttpRequest& request, const std::string& address, const Problem& refusal) {
    stream_.async_accept(request, [this, alive = shared_from_this(), address, refusal](error_code error) {
      if (!error) loop_.attach(alive, address, refusal);
    });
  }

  void queue(std::string_view body, std::string_view ending) override {
    unsent_ += queued_.emplace_back(body).append(ending).size();
  }

  void flush(bool may_read) override {
    if (!stream().is_open()) return;
    if (output_ == OutputState::idle && !queued_.empty()) write();
    if (output_ == OutputState::idle && closing()) close();
    if (may_read && input_ == InputState::paused && !closing()) read();
  }

  std::size_t unsent() const override { return unsent_; }
  Stream& stream() override { return stream_.next_layer(); }

 private:
  enum class InputState : std::uint8_t { paused, reading, refused };
  enum class OutputState : std::uint8_t { idle, writing, closing };
  static constexpr std::size_t bytes_a_read = 1024;

  void read() {
    input_ = InputState::reading;
    stream_.async_read_some(message_, bytes_a_read,
                            [this, alive = shared_from_this()](error_code error, std::size_t) { finish_read(error); });
  }

  void finish_read(error_code error) {
    const std::string_view text(static_cast<const char*>(message_.data().data()), message_.size());
    if (error) {
      loop_.disconnect(*this);
    } else if (text.size() > limits::line_bytes) {
      input_ = InputState::refused;
      loop_.end_input(*this, line_too_long());
    } else {
      if (stream_.is_message_done()) pass_to_hub(text);
      input_ = InputState::paused;
      loop_.flush_soon(*this);
    }
  }

  void pass_to_hub(std::string_view text) {
    if (text.find_first_not_of(" \t\r\n") != std::string_view::npos) loop_.receive(*this, text);
    message_.clear();
    if (message_.capacity() > 2 * bytes_a_read) message_.shrink_to_fit();
  }

  void write() {
    output_ = OutputState::writing;
    stream_.async_write(asio::buffer(queued_.front()),
                        [this, alive = shared_from_this()](error_code error, std::size_t) { finish_write(error); });
  }

  void finish_write(error_code error) {
    if (error) {
      loop_.disconnect(*this);
      return;
    }
    unsent_ -= queued_.front().size();
    queued_.pop_front();
    output_ = OutputState::idle;
    if (!queued_.empty()) write();
    loop_.flush_soon(*this);
  }

  void close() {
    output_ = OutputState::closing;
    stream_.async_close(beast::websocket::normal,
                        [this, alive = shared_from_this()](error_code) { loop_.disconnect(*this); });
  }

  Loop& loop_;
  WebSocket stream_;
  beast::flat_buffer message_;     ///< What has been read of the next message.
  std::list<std::string> queued_;  ///< Unlike a deque, a list takes no memory while it is empty.
  std::size_t unsent_ = 0;
  InputState input_ = InputState::paused;
  OutputState output_ = OutputState::idle;
};

}  // namespace

void serve_websocket(Loop& loop, Arrival arrival, const HttpRequest& upgrade) {
  std::make_shared<WebSocketConnection>(loop, std::move(arrival.stream), std::move(arrival.pass))
      ->accept(upgrade, rate_limit_key(arrival.peer), arrival.refusal);
}

}  // namespace ttt::server
