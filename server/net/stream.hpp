// A client's bytes, plain or through TLS.
//
// Asio and Beast compile each operation again for every type of stream, buffer and handler that it is used with, which
// is slow. So there is one Stream type, and it passes on every buffer and every handler as one type.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "server/net/asio.hpp"

namespace ttt::server {

class Certificate;

/// The handler of a read or a write. It is like std::function, but can hold Beast's handlers, which cannot be copied.
class Completion {
 public:
  template <class Handler>
  Completion(Handler handler) : held_(new Held<Handler>(std::move(handler))) {}

  void operator()(error_code error, std::size_t count = 0) const { held_->call(error, count); }

 private:
  struct Callable {
    virtual ~Callable() = default;
    virtual void call(error_code error, std::size_t count) = 0;
  };

  template <class Handler>
  struct Held final : Callable {
    explicit Held(Handler&& given) : handler(std::move(given)) {}
    void call(error_code error, std::size_t count) override { handler(error, count); }
    Handler handler;
  };

  std::unique_ptr<Callable> held_;
};

class Stream {
 public:
  /// Stretches of bytes that are written one after another. Those that are not needed are left empty.
  using Pieces = std::array<asio::const_buffer, 8>;

  explicit Stream(Socket socket) : plain_(std::move(socket)) {}

  /// Makes the TLS handshake. `first_bytes` are those of it that have already been read.
  void start_tls(const Certificate& certificate, std::string first_bytes, Completion done);
  bool encrypted() const { return tls_ != nullptr; }

  void read(asio::mutable_buffer into, Completion done);
  /// May write only the first part of the pieces. `done` is told how many bytes that was.
  void write(const Pieces& pieces, Completion done);
  /// Writes what the kernel takes without waiting, and returns how many bytes that was. Through TLS it writes nothing.
  std::size_t write_now(asio::const_buffer bytes, error_code& error) {
    ++writes_;
    return tls_ ? 0 : plain_.write_some(bytes, error);
  }
  /// Counts the writes that have begun. One begins only after the last has ended, so a client that stops reading stops
  /// this count.
  std::uint64_t writes() const { return writes_; }

  /// Tells the client that nothing more is coming. No write may be in progress.
  void end_sending();
  void close();
  bool is_open() { return socket().is_open(); }
  Socket& socket();

  // The rest is what Asio and Beast require of a stream.
  using executor_type = Executor;
  using lowest_layer_type = Socket;
  Executor get_executor() { return socket().get_executor(); }
  Socket& next_layer() { return socket(); }
  Socket& lowest_layer() { return socket(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    const asio::mutable_buffer into = first_pieces<asio::mutable_buffer, 1>(buffers).front();
    read(into, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const Pieces pieces = first_pieces<asio::const_buffer, std::tuple_size_v<Pieces>>(buffers);
    write(pieces, std::forward<Handler>(handler));
  }

 private:
  struct Tls;

  template <class Piece, std::size_t Most>
  static std::array<Piece, Most> first_pieces(const auto& buffers) {
    std::array<Piece, Most> pieces;
    std::size_t count = 0;
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto each = asio::buffer_sequence_begin(buffers); each != end && count < Most; ++each) {
      if (const Piece piece = *each; piece.size() > 0) pieces[count++] = piece;
    }
    return pieces;
  }

  Socket plain_;  ///< `start_tls` moves it into `tls_`.
  std::shared_ptr<Tls> tls_;
  std::uint64_t writes_ = 0;
};

}  // namespace ttt::server
