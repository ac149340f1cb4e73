// The server's command-line flags, which `ttt-server` and `ttt host` share.
#pragma once

#include "common/cli/flags.hpp"
#include "common/os/system.hpp"
#include "server/app/options.hpp"

namespace ttt::server {

inline void add_server_flags(CLI::App& app, Options& options) {
  using cli::flag;
  using cli::option;
  option(app, "--port", "N", options.port, "TCP port; 0 picks a free one (default 3339)")
      ->check(cli::between(0, 65'535));
  const auto repeatable = [](CLI::Option* each) { each->delimiter(',')->allow_extra_args(false); };
  repeatable(option(app, "--bind", "ADDR", options.bind,
                    "Listen on this address only; may be repeated (default: every address)"));
  option(app, "--public-url", "URL", options.public_url,
         "The address to show and to put in QR codes, behind Docker, a proxy or a router");
  option(app, "--data", "FILE", options.data,
         fmt::format("SQLite file; :memory: keeps nothing (default {})",
                     os::is_windows ? R"(%LOCALAPPDATA%\ttt\ttt.db)" : "~/.local/share/ttt/ttt.db"));
  flag(app, "--fsync", options.fsync, "Wait for the disk at each commit, so that a power cut loses nothing (default)");
  flag(app, "--no-fsync", options.no_fsync,
       "Do not wait for the disk: faster, but a power cut loses the latest changes");
  option(app, "--grace", "SECONDS", options.grace_seconds, "How long a dropped player's seat is held (default 120)")
      ->check(cli::between(0, 86'400));
  option(app, "--password", "TEXT", options.password, "Needed to play, watch or read any game");
  option(app, "--admin-key", "TEXT", options.admin_key, "Needed to run tournaments (default: made at first start)");
  option(app, "--tls-cert", "FILE", options.tls_cert,
         "Certificate chain in PEM form; other machines must then use TLS");
  option(app, "--tls-key", "FILE", options.tls_key,
         os::is_windows ? "Its private key" : "Its private key; SIGHUP makes ttt-server read both again");
  repeatable(option(app, "--trusted-proxy", "ADDR", options.trusted_proxy,
                    "Believe the client addresses that this proxy forwards; may be repeated"));
  flag(app, "--no-discovery", options.no_discovery, "Do not answer `ttt servers`");
  repeatable(option(app, "--allow-origin", "URL", options.allow_origin,
                    "Let pages from this origin connect to /ws; may be repeated"));
  option(app, "--offer", "FILE", options.offer, "Let anyone download this file from the home page; may be repeated")
      ->allow_extra_args(false);
  option(app, "--max-connections", "N", options.max_connections, "Connections in all (default 20000)")
      ->check(cli::between(1, 10'000'000));
  option(app, "--max-per-address", "N", options.max_per_address, "Connections from one address (default 1024)")
      ->check(cli::between(1, 10'000'000));
  option(app, "--log-level", "LEVEL", options.log_level,
         "debug, info, warn or error (default " + options.log_level + ')')
      ->check(cli::one_of({"debug", "info", "warn", "error"}));
}

}  // namespace ttt::server
