// The server's certificate, and the tunnels that are made with it.
#pragma once

#include "server/net/stream.hpp"

namespace ttt::server {

class Certificate {
 public:
  /// Reads a chain and its key from PEM files. Throws std::runtime_error, naming the file and the cause.
  Certificate(const std::string& chain_file, const std::string& key_file);

  /// The tunnel keeps this certificate, even if the server has another by then.
  std::shared_ptr<Tunnel> tunnel(Socket socket) const;

  /// The first name or address that it is valid for, or empty if it has only wildcards.
  const std::string& host_name() const { return host_name_; }

 private:
  struct Context;
  std::shared_ptr<Context> context_;
  std::string host_name_;
};

}  // namespace ttt::server
