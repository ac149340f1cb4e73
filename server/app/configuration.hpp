// Checks the operator's options, and turns them into what the server's parts need.
#pragma once

#include "server/app/options.hpp"
#include "server/app/public_url.hpp"
#include "server/net/certificate.hpp"
#include "server/runtime/context.hpp"
#include "server/store/data_file.hpp"

namespace ttt::server {

struct Configuration {
  /// Throws with a message for the operator.
  explicit Configuration(const Options& given);

  /// Makes an admin key if there is none yet.
  Settings hub_settings() const;
  /// Reads the certificate's files again. If that fails, it logs why and keeps the certificate that it has.
  void reload_certificate();

  Options options;
  std::optional<PublicUrl> public_url;
  DataFile data;
  std::size_t most_connections = 0;
  std::vector<asio::ip::address> trusted_proxies;
  std::vector<std::string> allowed_origins;
  std::optional<Certificate> certificate;
};

}  // namespace ttt::server
