#include "server/net/stream.hpp"

#include <boost/asio/ssl/stream.hpp>

#include "server/net/certificate.hpp"

namespace ttt::server {

struct Stream::Tls : std::enable_shared_from_this<Tls> {
  Tls(Socket socket, const Certificate& certificate)
      : context(certificate.context()), stream(Stream(std::move(socket)), *context) {}

  /// Keeps this alive until an operation ends. A client that closes without saying so in TLS counts as a normal end,
  /// because a message that was cut short can be recognised without that.
  Completion then(Completion done) {
    return [alive = shared_from_this(), done = std::move(done)](error_code error, std::size_t count) {
      done(error == asio::ssl::error::stream_truncated ? asio::error::eof : error, count);
    };
  }

  std::shared_ptr<asio::ssl::context> context;
  asio::ssl::stream<Stream> stream;
  std::string bytes;  ///< What the handshake, or the write in progress, is working on.
  bool ended = false;
};

void Stream::start_tls(const Certificate& certificate, std::string first_bytes, Completion done) {
  tls_ = std::make_shared<Tls>(std::move(plain_), certificate);
  tls_->bytes = std::move(first_bytes);
  tls_->stream.async_handshake(asio::ssl::stream_base::server, asio::buffer(tls_->bytes), tls_->then(std::move(done)));
}

void Stream::read(asio::mutable_buffer into, Completion done) {
  if (tls_) {
    tls_->stream.async_read_some(into, tls_->then(std::move(done)));
  } else {
    plain_.async_read_some(into, std::move(done));
  }
}

void Stream::write(const Pieces& pieces, Completion done) {
  ++writes_;
  if (!tls_) {
    plain_.async_write_some(pieces, std::move(done));
    return;
  }
  // The pieces are joined, or each would take a TLS record and a packet of its own.
  constexpr std::size_t record_bytes = 16'384;
  std::string record(std::min(asio::buffer_size(pieces), record_bytes), '\0');
  asio::buffer_copy(asio::buffer(record), pieces);
  tls_->bytes = std::move(record);
  tls_->stream.async_write_some(asio::buffer(tls_->bytes), tls_->then(std::move(done)));
}

void Stream::end_sending() {
  if (!tls_) {
    error_code ignored;
    plain_.shutdown(Socket::shutdown_send, ignored);
    return;
  }
  if (std::exchange(tls_->ended, true)) return;
  // Asio's shutdown would start a second read beside the caller's, unless it believes that the client has closed.
  SSL* session = tls_->stream.native_handle();
  const int before = SSL_get_shutdown(session);
  SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
  tls_->stream.async_shutdown([tls = tls_](error_code) { tls->stream.next_layer().end_sending(); });
  SSL_set_shutdown(session, before | SSL_SENT_SHUTDOWN);
}

void Stream::close() {
  error_code ignored;
  socket().cancel(ignored);  // Wine keeps a socket open for as long as an operation on it is pending.
  socket().close(ignored);
}

Socket& Stream::socket() { return tls_ ? tls_->stream.next_layer().plain_ : plain_; }

}  // namespace ttt::server
