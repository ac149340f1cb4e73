#include "server/net/certificate.hpp"

#include <fmt/core.h>
#include <openssl/x509v3.h>

#include <algorithm>

#include "common/os/files.hpp"
#include "server/net/log.hpp"

namespace ttt::server {
namespace {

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

Certificate::Certificate(const std::string& chain_file, const std::string& key_file)
    : context_(std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server)) {
  SSL_CTX* settings = context_->native_handle();
  SSL_CTX_set_min_proto_version(settings, TLS1_2_VERSION);
  SSL_CTX_set_options(settings, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
  // Without this, OpenSSL would ask the terminal for a passphrase.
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
  context_->use_private_key(asio::buffer(key), asio::ssl::context::pem, error);
  if (error || SSL_CTX_check_private_key(settings) != 1) {
    throw std::runtime_error(
        fmt::format("--tls-key {}: it is not the key of the certificate {}, in PEM form and with no passphrase",
                    key_file, chain_file));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(leaf)) < 0)
    write_log(LogLevel::warn, "the certificate " + chain_file + " has expired, so clients will refuse it");
  host_name_ = first_host_name(leaf);
}

}  // namespace ttt::server
