#include "server/http/websocket_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

namespace ttt::server {

namespace beast = boost::beast;

// Beast finds this by its name, to close a WebSocket's stream.
template <class Handler>
void async_teardown(beast::role_type role, Stream& stream, Handler&& handler) {
  stream.end_sending();
  beast::websocket::async_teardown(role, stream.next_layer(), std::forward<Handler>(handler));
}

namespace {

using WebSocket = beast::websocket::stream<Stream, false>;  // Without compression.

class WebSocketConnection final : public Connection {
 public:
  WebSocketConnection(Loop& loop, Stream stream, ConnectionLimiter::Pass pass)
      : Connection(std::move(pass)), loop_(loop), stream_(std::move(stream)) {
    stream_.read_message_max(0);  // The limit is applied in `read`, where the client can still be told why.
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
    if (!stream_.next_layer().is_open()) return;
    if (!writing_) write();
    if (may_read && !reading_ && !closing()) read();
  }

  void abort() override {
    stream_.next_layer().close();
    loop_.detach(*this);
  }

  std::size_t unsent() const override { return stream_.next_layer().is_open() ? unsent_ : 0; }

  const Stream& stream() const override { return stream_.next_layer(); }

 private:
  void read() {
    constexpr std::size_t most_at_once = 1024;
    reading_ = true;
    stream_.async_read_some(input_, most_at_once, [this, alive = shared_from_this()](error_code error, std::size_t) {
      if (error) return abort();
      const std::string_view text(static_cast<const char*>(input_.data().data()), input_.size());
      // It stays `reading_`, so nothing more is read.
      if (text.size() > limits::line_bytes) return loop_.end_input(*this, line_too_long());
      if (stream_.is_message_done()) {
        if (text.find_first_not_of(" \t\r\n") != std::string_view::npos) loop_.receive(*this, text);
        input_.clear();
        if (input_.capacity() > 2 * most_at_once) input_.shrink_to_fit();
      }
      reading_ = false;
      loop_.flush_soon(*this);
    });
  }

  void write() {
    writing_ = !queued_.empty() || closing();
    if (!writing_) return;
    if (queued_.empty())
      return stream_.async_close(beast::websocket::normal, [this, alive = shared_from_this()](error_code) { abort(); });
    stream_.async_write(asio::buffer(queued_.front()),
                        [this, alive = shared_from_this()](error_code error, std::size_t) {
                          if (error) return abort();
                          unsent_ -= queued_.front().size();
                          queued_.pop_front();
                          writing_ = false;
                          if (!queued_.empty()) write();
                          loop_.flush_soon(*this);
                        });
  }

  Loop& loop_;
  WebSocket stream_;
  beast::flat_buffer input_;
  std::deque<std::string> queued_;
  std::size_t unsent_ = 0;
  bool reading_ = false;
  bool writing_ = false;
};

}  // namespace

void serve_websocket(Loop& loop, Arrival arrival, const HttpRequest& upgrade) {
  std::make_shared<WebSocketConnection>(loop, std::move(arrival.stream), std::move(arrival.pass))
      ->accept(upgrade, paced_as(arrival.peer), arrival.refusal);
}

}  // namespace ttt::server
