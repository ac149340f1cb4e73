#include "server/net/line_connection.hpp"

#include <fmt/core.h>

#include <boost/asio/write.hpp>

#include "common/protocol/line_framer.hpp"

namespace ttt::server {
namespace {

constexpr std::array<std::string_view, 9> http_openings{"GET ",     "HEAD ",  "POST ",    "PUT ",  "DELETE ",
                                                        "OPTIONS ", "PATCH ", "CONNECT ", "TRACE "};

class LineConnection final : public Connection {
 public:
  LineConnection(Loop& loop, Socket socket, Gate::Pass pass, const OnHttp& on_http)
      : Connection(std::move(pass)), loop_(loop), on_http_(&on_http), socket_(std::move(socket)) {}

  void queue(std::string_view body, std::string_view ending) override { queued_.append(body).append(ending) += '\n'; }

  void flush() override {
    if (socket_.is_open() && sending_.empty() && !queued_.empty()) write();
    if (!socket_.is_open()) return;
    if (closing() && unsent() == 0) {
      if (input_ended_) return abort();
      // Closing with input unread would reset the connection and could lose the last error, so read to its end.
      error_code ignored;
      socket_.shutdown(Socket::shutdown_send, ignored);
    }
    if (!reading_ && !input_ended_) read();
  }

  void abort() override {
    error_code ignored;
    socket_.close(ignored);
    loop_.detach(*this);
  }

  std::size_t unsent() const override { return socket_.is_open() ? queued_.size() + sending_.size() : 0; }

 private:
  static constexpr std::size_t kept_capacity = 1024;

  void read() {
    reading_ = true;
    socket_.async_read_some(asio::buffer(input_),
                            [this, alive = shared_from_this()](error_code error, std::size_t count) {
                              on_read(error, {input_.data(), count});
                              reading_ = false;
                              loop_.flush_soon(*this);
                            });
  }

  void on_read(error_code error, std::string_view bytes) {
    input_ended_ = error.failed();
    if (error && error != asio::error::eof) return abort();
    if (closing()) return;
    if (on_http_ == nullptr) return take_lines(bytes);

    opening_ += bytes;
    if (std::ranges::any_of(http_openings, [this](std::string_view method) { return opening_.starts_with(method); })) {
      loop_.detach(*this);
      return (*on_http_)(std::move(socket_), take_pass(), std::move(opening_));
    }
    if (!input_ended_ &&
        std::ranges::any_of(http_openings, [this](std::string_view method) { return method.starts_with(opening_); }))
      return;
    on_http_ = nullptr;
    std::string first_bytes;
    first_bytes.swap(opening_);
    take_lines(first_bytes);
  }

  void take_lines(std::string_view bytes) {
    const auto on_line = [this](std::string_view line) { loop_.receive(*this, line); };
    if (!framer_.feed(bytes, on_line) || (input_ended_ && !framer_.finish(on_line))) {
      loop_.hang_up(*this, line_too_long());
    } else if (input_ended_) {
      loop_.hang_up(*this);
    }
  }

  // The kernel nearly always takes it all at once, which spares an asynchronous operation.
  void write() {
    error_code error;
    const std::size_t written = socket_.write_some(asio::buffer(queued_), error);
    if (error && error != asio::error::would_block) return abort();
    sending_.assign(queued_, written);
    queued_.clear();
    if (queued_.capacity() > kept_capacity) queued_.shrink_to_fit();
    if (sending_.empty()) return;
    asio::async_write(socket_, asio::buffer(sending_),
                      [this, alive = shared_from_this()](error_code failure, std::size_t) {
                        std::string().swap(sending_);
                        failure ? abort() : loop_.flush_soon(*this);
                      });
  }

  Loop& loop_;
  const OnHttp* on_http_;  ///< Null once the connection is known not to be HTTP.
  std::string opening_;
  Socket socket_;
  LineFramer framer_{limits::line_bytes};
  std::array<char, 512> input_{};
  std::string queued_;
  std::string sending_;  ///< What the one write in flight is sending.
  bool reading_ = false;
  bool input_ended_ = false;
};

}  // namespace

void serve_lines(Loop& loop, Socket socket, Gate::Pass pass, const OnHttp& on_http, const Problem& refusal) {
  loop.attach(std::make_shared<LineConnection>(loop, std::move(socket), std::move(pass), on_http), refusal);
}

}  // namespace ttt::server
