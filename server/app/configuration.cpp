#include "server/app/configuration.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/os/admin_key.hpp"
#include "common/os/files.hpp"
#include "server/app/server.hpp"
#include "server/net/listener.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

std::size_t connection_limit(std::size_t wanted) {
  // These are kept back for the data file, the listeners and connections that are being turned away.
  constexpr std::size_t spare_descriptors = 32;
  const std::size_t descriptors = os::raise_descriptor_limit();
  const std::size_t room = descriptors - std::min(descriptors / 2, spare_descriptors);
  if (room < wanted)
    write_log(LogLevel::info, fmt::format("the system's limit on open files allows {} connections", room));
  return std::min(room, wanted);
}

/// Throws std::system_error if there is none, and the file cannot be written.
std::optional<std::string> read_or_make_key(const std::string& file) {
  if (!os::read_admin_key(file)) {
    os::write_private_file(file, random_secret() + '\n');
    os::sync_file(file);
  }
  return os::read_admin_key(file);
}

std::optional<std::string> read_or_make_admin_key() {
  try {
    return read_or_make_key(os::own_admin_key_file());
  } catch (const std::system_error& error) {
    write_log(LogLevel::warn,
              fmt::format("there is no admin key, so no tournament can be run. Give --admin-key, or fix this: {}",
                          error.what()));
    return std::nullopt;
  }
}

/// If it cannot be kept, it lasts until the server stops, which is enough for the server's own worker.
std::string read_or_make_worker_key() {
  try {
    return read_or_make_key(os::path_in(os::data_folder(), "worker-key")).value_or(random_secret());
  } catch (const std::system_error&) {
    return random_secret();
  }
}

/// Looks at the file's disk at most ten times a second. A disk that does not say how full it is has enough room.
std::function<DiskRoom()> watch_disk_of(const std::string& file) {
  return [file, room = DiskRoom::enough, next_look = std::chrono::steady_clock::time_point()]() mutable {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look) return room;
    next_look = now + Millis(100);
    const os::DiskSpace disk = os::disk_space(file).value_or(os::DiskSpace());
    const std::uint64_t reserve = std::min<std::uint64_t>(limits::disk_reserve_bytes, disk.capacity / 4);
    room = disk.available < reserve ? DiskRoom::low : DiskRoom::enough;
    if (disk.available < reserve / 2) room = DiskRoom::critical;
    return room;
  };
}

}  // namespace

std::string data_path(const Options& options) {
  return options.data.empty() ? os::path_in(os::data_folder(), "ttt.db") : options.data;
}

Configuration::Configuration(const Options& given)
    : options(given),
      public_url(parse_public_url(options.public_url)),
      data{.path = data_path(options), .fsync = !options.no_fsync},
      most_connections(connection_limit(options.max_connections)) {
  if (options.fsync && options.no_fsync)
    throw std::invalid_argument(
        "--fsync and --no-fsync are both on, as flags or as TTT_FSYNC and TTT_NO_FSYNC: give one");

  for (const std::string& text : options.trusted_proxy)
    trusted_proxies.push_back(unmapped(address_from_flag("--trusted-proxy", text)));

  for (const std::string& origin : options.allow_origin) {
    if (origin.find("://") == std::string::npos && origin != "null")
      throw std::invalid_argument("--allow-origin needs a URL, such as https://" + origin);
    allowed_origins.push_back(origin);
  }
  if (public_url) allowed_origins.push_back(public_url->origin());

  if (options.tls_cert.empty() != options.tls_key.empty())
    throw std::invalid_argument("--tls-cert and --tls-key go together: give both");
  if (!options.tls_cert.empty()) certificate.emplace(options.tls_cert, options.tls_key);
}

Settings Configuration::hub_settings() const {
  Settings settings{.grace = Millis(std::llround(options.grace_seconds * 1000)), .new_token = random_secret};
  settings.stopwatch = [] { return std::chrono::steady_clock::now().time_since_epoch(); };
  if (!options.password.empty()) settings.password = options.password;
  settings.admin_key = options.admin_key.empty() ? read_or_make_admin_key() : options.admin_key;
  settings.worker_key = options.worker_key.empty() ? read_or_make_worker_key() : options.worker_key;
  if (data.path != DataFile::in_memory) settings.disk_room = watch_disk_of(os::absolute_path(data.path));
  return settings;
}

void Configuration::reload_certificate() {
  try {
    if (certificate) certificate = Certificate(options.tls_cert, options.tls_key);
    write_log(LogLevel::info, certificate ? "reloaded the certificate" : "there is no certificate to reload");
  } catch (const std::runtime_error& error) {
    write_log(LogLevel::error, fmt::format("kept the old certificate: {}", error.what()));
  }
}

}  // namespace ttt::server
