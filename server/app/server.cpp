#include "server/app/server.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/post.hpp>
#include <cmath>
#include <future>
#include <iostream>

#include "common/os/admin_key.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/network.hpp"
#include "common/os/sync.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "server/app/disk_watch.hpp"
#include "server/app/offered_files.hpp"
#include "server/app/public_url.hpp"
#include "server/http/http_connection.hpp"
#include "server/http/metrics.hpp"
#include "server/net/discovery_responder.hpp"
#include "server/net/line_connection.hpp"
#include "server/net/listener.hpp"
#include "server/runtime/secrets.hpp"
#include "server/store/store.hpp"

namespace ttt::server {
namespace {

/// Descriptors kept back for the data file, the listeners and connections that are being turned away.
constexpr std::size_t spare_descriptors = 32;

constexpr const char* windows_firewall_advice =
    "If Windows Firewall asks, allow this program, or nobody else can join. That takes an administrator.\n"
    "Tick public networks as well as private if this Wi-Fi is marked public, as a new one is.\n"
    "If people still cannot join, `ttt doctor ADDRESS` on their machine says what to change.\n";

void start_log(const std::string& level) {
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("ttt", std::make_shared<spdlog::sinks::ostream_sink_mt>(std::cerr)));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l: %v");
  spdlog::set_level(spdlog::level::from_str(level));
}

std::size_t connection_limit(const Options& options) {
  const std::size_t descriptors = os::raise_descriptor_limit();
  const std::size_t room = descriptors - std::min(descriptors / 2, spare_descriptors);
  if (room < options.max_connections) spdlog::info("the system's limit on open files allows {} connections", room);
  return std::min(room, options.max_connections);
}

std::optional<std::string> kept_admin_key() {
  const auto file = os::own_admin_key_file();
  try {
    if (!os::read_admin_key(file)) {
      os::write_private_file(file, random_secret() + '\n');
      os::sync_file(file);
    }
  } catch (const std::system_error& error) {
    spdlog::warn("there is no admin key, so no tournament can be run. Give --admin-key, or fix this: {}", error.what());
  }
  return os::read_admin_key(file);
}

Settings settings_of(const Options& options, const DataFile& data) {
  Settings settings{.grace = Millis(std::llround(options.grace_seconds * 1000)), .new_token = random_secret};
  if (!options.password.empty()) settings.password = options.password;
  settings.admin_key = options.admin_key.empty() ? kept_admin_key() : options.admin_key;
  if (data.path != DataFile::in_memory) settings.disk_room = DiskWatch(os::absolute_path(data.path));
  return settings;
}

std::vector<asio::ip::address> proxies_of(const Options& options) {
  std::vector<asio::ip::address> proxies;
  for (const std::string& text : options.trusted_proxy)
    proxies.push_back(unmapped(address_from_flag("--trusted-proxy", text)));
  return proxies;
}

std::vector<std::string> origins_of(const Options& options, const std::optional<PublicUrl>& public_url) {
  for (const std::string& origin : options.allow_origin) {
    if (origin.find("://") == std::string::npos && origin != "null")
      throw std::invalid_argument(fmt::format("--allow-origin needs a URL, such as https://{}", origin));
  }
  std::vector<std::string> origins = options.allow_origin;
  if (public_url) origins.push_back(public_url->origin());
  return origins;
}

std::optional<Certificate> certificate_of(const Options& options) {
  if (options.tls_cert.empty() != options.tls_key.empty())
    throw std::invalid_argument("--tls-cert and --tls-key go together: give both");
  if (options.tls_cert.empty()) return std::nullopt;
  return Certificate(options.tls_cert, options.tls_key);
}

DataFile data_file_of(const Options& options) {
  if (options.fsync && options.no_fsync)
    throw std::invalid_argument(
        "--fsync and --no-fsync are both on, as flags or as TTT_FSYNC and TTT_NO_FSYNC: give one");
  return {options.data.empty() ? usual_data_file() : options.data, !options.no_fsync};
}

void log_set_aside(const std::string& fault) { spdlog::warn("the data file is damaged: {}", printable(fault)); }

std::string with_port(const std::string& host, unsigned short port) {
  const bool ipv6 = host.find(':') != std::string::npos;
  return fmt::format(fmt::runtime(ipv6 ? "[{}]:{}" : "{}:{}"), host, port);
}

}  // namespace

// Connections hold passes and sockets, so the limiter and the io_context are declared first and destroyed last.
struct Server::Parts {
  explicit Parts(const Options& chosen)
      : options(chosen),
        public_url(parse_public_url(options.public_url)),
        limiter(connection_limit(options), options.max_per_address),
        detector(
            limiter, proxies_of(options), certificate_of(options),
            [this](Arrival arrival) { serve_lines(loop, std::move(arrival)); },
            [this](Arrival arrival) { serve_http(loop, site, std::move(arrival)); },
            [this](std::function<void()> chore) { loop.when_free(std::move(chore)); }),
        listener(io, options.bind, options.port),
        data(data_file_of(options)),
        storage(open_store(data, log_set_aside)),
        settings(settings_of(options, data)),
        site{settings.admin_key,
             origins_of(options, public_url),
             public_url ? std::optional(public_url->text()) : std::nullopt,
             [this] { return public_addresses(); },
             [this] { return metrics_text(loop, limiter); },
             read_offered_files(options.offer),
             proxies_of(options)},
        loop(io, settings, *storage) {
    if (options.no_discovery || std::ranges::all_of(listener.addresses(), &asio::ip::address::is_loopback)) return;
    const discovery::Answer answer{
        random_secret().substr(0, 16),   os::host_name(), listener.port(), {}, !options.password.empty(),
        detector.certificate.has_value()};
    discovery_responder.emplace(io, answer, listener.addresses());
  }

  void heed_signals() {
    if (!obeys_signals) return;
    if (os::interrupted()) loop.stop();
    if (os::take_reload()) reload_certificate();
  }

  void reload_certificate() {
    try {
      detector.certificate = certificate_of(options);
      spdlog::info(detector.certificate ? "reloaded the certificate" : "there is no certificate to reload");
    } catch (const std::runtime_error& error) {
      spdlog::error("kept the old certificate: {}", error.what());
    }
  }

  /// The addresses at which other machines reach the server.
  std::vector<std::string> public_addresses() const {
    if (public_url) return {public_url->address};
    std::vector<std::string> hosts;
    for (const auto& bound : listener.addresses()) {
      if (!bound.is_unspecified() && !bound.is_loopback()) hosts.push_back(bound.to_string());
      if (!bound.is_unspecified()) continue;
      for (const os::Interface& card : os::interfaces()) {
        if (!card.loopback && (options.bind.empty() || card.ipv6 == bound.is_v6())) hosts.push_back(card.address);
      }
    }
    if (const auto& certificate = detector.certificate;
        !hosts.empty() && certificate && !certificate->host_name().empty())
      hosts = {certificate->host_name()};
    for (std::string& host : hosts) host = with_port(host, listener.port());
    return hosts;
  }

  Options options;
  std::optional<PublicUrl> public_url;
  ConnectionLimiter limiter;
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // Other threads only post to it.
  ProtocolDetector detector;
  Listener listener;
  DataFile data;
  std::unique_ptr<Storage> storage;
  Settings settings;
  Site site;
  Loop loop;
  std::optional<DiscoveryResponder> discovery_responder;
  bool obeys_signals = false;
};

std::string usual_data_file() { return os::path_in(os::data_folder(), "ttt.db"); }

Server::Server(const Options& options) {
  start_log(options.log_level);
  os::ignore_write_signals();
  hash_secret(random_secret());  // A broken random source or OpenSSL stops the server now, and not at the first hello.
  try {
    parts_ = std::make_unique<Parts>(options);
  } catch (const DamagedRecord&) {
    rethrow_for(data_file_of(options));
  }
}

Server::~Server() = default;

unsigned short Server::port() const { return parts_->listener.port(); }

std::string Server::local_address() const {
  const auto all = parts_->listener.addresses();
  const auto loopback = std::ranges::find_if(all, &asio::ip::address::is_loopback);
  const auto& bound = loopback == all.end() ? all.front() : *loopback;
  if (!bound.is_unspecified()) return with_port(bound.to_string(), port());
  return with_port(bound.is_v6() && !parts_->options.bind.empty() ? "::1" : "127.0.0.1", port());
}

std::string Server::how_to_join(const std::string& arguments) const {
  const std::string tail = arguments + (parts_->options.password.empty() ? "" : " --password PASSWORD");
  std::vector<std::string> addresses = parts_->public_addresses();
  std::string text = addresses.empty() ? "Only this machine can join:\n" : "To join from another machine:\n";
  const char* firewall = os::is_windows && !addresses.empty() ? windows_firewall_advice : "";
  const std::optional<PublicUrl>& url = parts_->public_url;
  // With no port, or with a path, it is a web proxy's address, where only a browser can go.
  if (url && (!url->has_port || url->path != "/")) return fmt::format("To join, in a browser: {}\n", url->text());
  const bool tls = url ? url->tls : parts_->detector.certificate && !addresses.empty();
  if (addresses.empty()) addresses.push_back(local_address());
  for (const std::string& address : addresses) {
    // Some shells take bare square brackets for a pattern. Double quotes suit Windows too.
    text += fmt::format(fmt::runtime(address.starts_with('[') ? "    ttt play \"{}\"{}\n" : "    ttt play {}{}\n"),
                        (tls ? "tls://" : "") + address, tail);
  }
  return text + fmt::format("or in a browser: {}://{}/\n{}", tls ? "https" : "http", addresses.front(), firewall);
}

std::string Server::where_the_key_is() const {
  const auto file = os::own_admin_key_file();
  return parts_->options.admin_key.empty() && os::read_admin_key(file) ? fmt::format("The admin key is in {}\n", file)
                                                                       : "";
}

std::optional<std::string> Server::teacher_link() {
  if (!parts_->site.admin_key) return std::nullopt;
  const std::string where = parts_->options.admin_key.empty()
                                ? std::string(trimmed(where_the_key_is()))
                                : "It was given to the server with --admin-key or TTT_ADMIN_KEY.";
  parts_->site.sign_in_link = std::make_unique<SignInLink>(SignInLink{local_address(), where});
  return parts_->site.sign_in_link->url();
}

void Server::obey_signals() {
  parts_->obeys_signals = true;
  os::catch_interrupts();
  // With nothing to reload, a server in a terminal goes when the terminal does.
  if (parts_->detector.certificate || !os::Console::is_terminal(os::Standard::error)) os::catch_reloads();
}

void Server::run() {
  Parts& parts = *parts_;
  spdlog::info("serving on port {}, with data in {}; unfinished games: {}", port(), parts.data.path,
               parts.loop.hub().running_games());
  parts.listener.start(
      [&parts](Socket socket, const asio::ip::address& peer) { parts.detector.receive(std::move(socket), peer); });
  parts.loop.run([&parts] { parts.heed_signals(); });
  spdlog::info("stopped");
}

void Server::stop() {
  asio::post(parts_->io, [this] { parts_->loop.stop(); });
}

std::size_t Server::attended_games() {
  const auto count = std::make_shared<std::promise<std::size_t>>();
  auto answer = count->get_future();
  asio::post(parts_->io, [this, count] {
    parts_->loop.when_free([this, count] { count->set_value(parts_->loop.hub().attended_games()); });
  });
  // A server that has stopped has no games, and never answers.
  return answer.wait_for(std::chrono::seconds(2)) == std::future_status::ready ? answer.get() : 0;
}

}  // namespace ttt::server
