// The server's TLS certificate and its private key.
#pragma once

#include <boost/asio/ssl/context.hpp>

#include "server/net/asio.hpp"

namespace ttt::server {

class Certificate {
 public:
  /// Reads a chain and its key from PEM files. Throws std::runtime_error, naming the file and the cause.
  Certificate(const std::string& chain_file, const std::string& key_file);

  /// Each connection keeps the context that it began with, even after the certificate is replaced.
  const std::shared_ptr<asio::ssl::context>& context() const { return context_; }

  /// The first name or address that it is valid for, or empty if it has only wildcards.
  const std::string& host_name() const { return host_name_; }

 private:
  std::shared_ptr<asio::ssl::context> context_;
  std::string host_name_;
};

}  // namespace ttt::server
