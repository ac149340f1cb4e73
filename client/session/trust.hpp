// Which certificates a client accepts from a server.
#pragma once

#include <openssl/ssl.h>

#include <optional>
#include <string>

namespace ttt::client {

/// Trusts those in `ca_file` alone, or the system's if it is empty. Throws std::runtime_error if it holds none.
void load_authorities(SSL_CTX* context, const std::string& ca_file);

/// Trusts the certificates that the system does. It is defined in posix/ and in windows/.
void load_system_authorities(SSL_CTX* context);

/// Makes the handshake fail unless the server shows a trusted certificate for `host`, a name or an IP address.
void demand_certificate(SSL* session, const std::string& host);

/// What was wrong with the certificate and what to do, if that is why a handshake failed.
std::optional<std::string> certificate_fault(const SSL* session);

}  // namespace ttt::client
