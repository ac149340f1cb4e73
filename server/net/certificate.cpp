#include "server/net/certificate.hpp"

#include <openssl/x509v3.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "common/os/files.hpp"

namespace ttt::server {
namespace {

namespace ssl = asio::ssl;

class SslTunnel final : public Tunnel, public std::enable_shared_from_this<SslTunnel> {
 public:
  SslTunnel(Socket socket, std::shared_ptr<ssl::context> context)
      : context_(std::move(context)), stream_(std::move(socket), *context_) {}

  Socket& socket() override { return stream_.next_layer(); }

  void handshake(std::string opening, Done done) override {
    bytes_ = std::move(opening);
    stream_.async_handshake(ssl::stream_base::server, asio::buffer(bytes_), finishing(std::move(done)));
  }

  void read(asio::mutable_buffer into, Done done) override {
    stream_.async_read_some(into, finishing(std::move(done)));
  }

  void write(std::string bytes, Done done) override {
    bytes_ = std::move(bytes);
    stream_.async_write_some(asio::buffer(bytes_), finishing(std::move(done)));
  }

  // Asio's shutdown would also read, beside the caller's own read, unless it thinks that the client has closed.
  void end_sending() override {
    if (std::exchange(ended_, true)) return;
    SSL* session = stream_.native_handle();
    const int before = SSL_get_shutdown(session);
    SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
    stream_.async_shutdown(
        [this, alive = shared_from_this()](error_code error) { socket().shutdown(Socket::shutdown_send, error); });
    SSL_set_shutdown(session, before | SSL_SENT_SHUTDOWN);
  }

 private:
  // Messages show their own ends, so a client that closes without saying so in TLS has cut nothing short.
  Done finishing(Done done) {
    return [alive = shared_from_this(), done = std::move(done)](error_code error, std::size_t count) {
      done(error == ssl::error::stream_truncated ? asio::error::eof : error, count);
    };
  }

  std::shared_ptr<ssl::context> context_;
  ssl::stream<Socket> stream_;
  std::string bytes_;  ///< What the handshake, or the one write in flight, is working on.
  bool ended_ = false;
};

std::string read_pem(std::string_view flag, const std::string& path) {
  try {
    return os::read_file(path, std::size_t{1024} * 1024);
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{} {}: {}", flag, path, error.code().message()));
  }
}

template <class Address>
std::string address_text(const unsigned char* from) {
  typename Address::bytes_type bytes{};
  std::copy_n(from, bytes.size(), bytes.begin());
  return Address(bytes).to_string();
}

std::string first_host_name(const X509* certificate) {
  const std::unique_ptr<GENERAL_NAMES, decltype(&GENERAL_NAMES_free)> names(
      static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)),
      GENERAL_NAMES_free);
  for (int index = 0; index < sk_GENERAL_NAME_num(names.get()); ++index) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), index);
    if (name->type == GEN_IPADD) {
      const unsigned char* bytes = ASN1_STRING_get0_data(name->d.iPAddress);
      const int length = ASN1_STRING_length(name->d.iPAddress);
      if (length == 4) return address_text<asio::ip::address_v4>(bytes);
      if (length == 16) return address_text<asio::ip::address_v6>(bytes);
    }
    if (name->type != GEN_DNS) continue;
    std::string text(reinterpret_cast<const char*>(ASN1_STRING_get0_data(name->d.dNSName)),
                     static_cast<std::size_t>(ASN1_STRING_length(name->d.dNSName)));
    const auto in_a_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '-'; };
    if (std::ranges::all_of(text, in_a_name)) return text;
  }
  return {};
}

}  // namespace

struct Certificate::Context : ssl::context {
  using ssl::context::context;
};

Certificate::Certificate(const std::string& chain_file, const std::string& key_file)
    : context_(std::make_shared<Context>(ssl::context::tls_server)) {
  SSL_CTX* settings = context_->native_handle();
  SSL_CTX_set_min_proto_version(settings, TLS1_2_VERSION);
  SSL_CTX_set_options(settings, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
  // OpenSSL would ask the terminal for a passphrase.
  SSL_CTX_set_default_passwd_cb(settings, [](char*, int, int, void*) { return 0; });

  const std::string chain = read_pem("--tls-cert", chain_file);
  const std::string key = read_pem("--tls-key", key_file);
  error_code error;
  context_->use_certificate_chain(asio::buffer(chain), error);
  if (error) {
    throw std::runtime_error(
        fmt::format("--tls-cert {}: it is not a usable certificate in PEM form ({})", chain_file, error.message()));
  }
  const X509* leaf = SSL_CTX_get0_certificate(settings);
  context_->use_private_key(asio::buffer(key), ssl::context::pem, error);
  if (error || SSL_CTX_check_private_key(settings) != 1) {
    throw std::runtime_error(
        fmt::format("--tls-key {}: it is not the key of the certificate {}, in PEM form and with no passphrase",
                    key_file, chain_file));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(leaf)) < 0)
    spdlog::warn("the certificate {} has expired, so clients will refuse it", chain_file);
  host_name_ = first_host_name(leaf);
}

std::shared_ptr<Tunnel> Certificate::tunnel(Socket socket) const {
  return std::make_shared<SslTunnel>(std::move(socket), context_);
}

}  // namespace ttt::server
