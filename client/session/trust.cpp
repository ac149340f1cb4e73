#include "client/session/trust.hpp"

#include <fmt/core.h>
#include <openssl/x509v3.h>

#include <stdexcept>

#include "common/os/files.hpp"
#include "common/os/system.hpp"

namespace ttt::client {

void load_authorities(SSL_CTX* context, const std::string& ca_file) {
  if (ca_file.empty()) {
    load_system_authorities(context);
    return;
  }
  // The file may hold the server's own certificate in place of its issuer's.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
  if (SSL_CTX_load_verify_locations(context, ca_file.c_str(), nullptr) == 1) return;
  throw std::runtime_error(
      fmt::format("--ca-file {}: {}", ca_file,
                  os::exists(ca_file) ? "no certificate in PEM form can be read from it" : "there is no such file"));
}

void demand_certificate(SSL* session, const std::string& host) {
  SSL_set_min_proto_version(session, TLS1_2_VERSION);
  SSL_set_verify(session, SSL_VERIFY_PEER, SSL_get_verify_callback(session));
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1) return;
  SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  // OpenSSL takes a leading dot to mean any name under that one.
  if (host.starts_with('.') || SSL_set1_host(session, host.c_str()) != 1 ||
      SSL_set_tlsext_host_name(session, host.c_str()) != 1) {
    throw std::runtime_error(fmt::format("no certificate can be checked for the name \"{}\"", host));
  }
}

std::optional<std::string> certificate_fault(const SSL* session) {
  const long result = SSL_get_verify_result(session);
  switch (result) {
    case X509_V_OK: return std::nullopt;
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
      return "its certificate is for another host name. Use the very name or address that it was made for";
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID:
      return fmt::format("its {}. Check this machine's date, or tell whoever runs the server",
                         X509_verify_cert_error_string(result));
    default:
      return fmt::format(
          "its certificate is not trusted ({}). Get the certificate or its issuer's from whoever runs the server, and "
          "give it with --ca-file{}",
          X509_verify_cert_error_string(result),
          os::is_windows ? ". Windows fetches a public issuer's once Edge has opened the address" : "");
  }
}

}  // namespace ttt::client
