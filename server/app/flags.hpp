// The server's command-line flags, which `ttt-server` and `ttt host` share.
#pragma once

#include "common/cli/command.hpp"
#include "common/os/system.hpp"
#include "server/app/options.hpp"

namespace ttt::server {

inline void add_server_flags(cli::Command& command, Options& options) {
  const auto option = [&](const char* name, const char* value_name, auto& value, std::string_view help) {
    return command.add_option(name, value_name, value, help).from_environment();
  };
  const auto list = [&](const char* name, const char* value_name, std::vector<std::string>& values, const char* help) {
    return command.add_list(name, value_name, values, help).from_environment();
  };
  const auto flag = [&](const char* name, bool& value, const char* help) {
    command.add_flag(name, value, help).from_environment();
  };
  option("--port", "N", options.port, "TCP port; 0 picks a free one (default 3339)").between(0, 65'535);
  list("--bind", "ADDR", options.bind, "Listen on this address only; may be repeated (default: every address)")
      .split_at_commas();
  option("--public-url", "URL", options.public_url,
         "The address to show and to put in QR codes, behind Docker, a proxy or a router");
  const std::string usual_file = os::is_windows ? R"(%LOCALAPPDATA%\ttt\ttt.db)" : "~/.local/share/ttt/ttt.db";
  option("--data", "FILE", options.data, "SQLite file; :memory: keeps nothing (default " + usual_file + ')');
  flag("--fsync", options.fsync, "Wait for the disk at each commit, so that a power cut loses nothing (default)");
  flag("--no-fsync", options.no_fsync, "Do not wait for the disk: faster, but a power cut loses the latest changes");
  option("--grace", "SECONDS", options.grace_seconds, "How long a dropped player's seat is held (default 120)")
      .between(0, 86'400);
  option("--password", "TEXT", options.password, "Needed to play, watch or read any game");
  option("--admin-key", "TEXT", options.admin_key, "Needed to run tournaments (default: made at first start)");
  option("--worker-key", "TEXT", options.worker_key, "Needed by `ttt worker` (default: made at first start)");
  flag("--no-worker", options.no_worker, "Start no worker; hand-ins then wait for a `ttt worker` that you run");
  option("--tls-cert", "FILE", options.tls_cert, "Certificate chain in PEM form; other machines must then use TLS");
  option("--tls-key", "FILE", options.tls_key,
         os::is_windows ? "Its private key" : "Its private key; SIGHUP makes ttt-server read both again");
  list("--trusted-proxy", "ADDR", options.trusted_proxy,
       "Believe the client addresses that this proxy forwards; may be repeated")
      .split_at_commas();
  flag("--no-discovery", options.no_discovery, "Do not answer `ttt servers`");
  list("--allow-origin", "URL", options.allow_origin, "Let pages from this origin connect to /ws; may be repeated")
      .split_at_commas();
  list("--offer", "FILE", options.offer, "Let anyone download this file from the home page; may be repeated");
  option("--max-connections", "N", options.max_connections, "Connections in all (default 20000)")
      .between(1, 10'000'000);
  option("--max-per-address", "N", options.max_per_address, "Connections from one address (default 1024)")
      .between(1, 10'000'000);
  option("--log-level", "LEVEL", options.log_level, "debug, info, warn or error (default " + options.log_level + ')')
      .one_of(std::to_array<std::string_view>({"debug", "info", "warn", "error"}));
}

}  // namespace ttt::server
