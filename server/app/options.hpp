// How an operator sets a server up.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/limits.hpp"

namespace ttt::server {

struct Options {
  unsigned short port = default_port;
  std::vector<std::string> bind;
  std::string public_url;
  std::string data;  ///< Empty for the usual file.
  bool no_fsync = false;
  bool fsync = false;  ///< --fsync is the default, so this matters only when --no-fsync is given too.
  double grace_seconds = static_cast<double>(limits::default_grace.count());
  std::string password;
  std::string admin_key;
  std::string worker_key;
  bool no_worker = false;
  std::string tls_cert;
  std::string tls_key;
  std::vector<std::string> trusted_proxy;
  bool no_discovery = false;
  std::vector<std::string> allow_origin;
  std::vector<std::string> offer;  ///< Paths, in UTF-8.
  std::size_t max_connections = limits::connections;
  std::size_t max_per_address = limits::connections_an_address;
  std::string log_level = "info";
};

}  // namespace ttt::server
