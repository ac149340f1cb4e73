#include "server/app/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "common/os/admin_key.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "server/app/addresses.hpp"
#include "server/app/own_worker.hpp"
#include "server/http/http_connection.hpp"
#include "server/http/metrics.hpp"
#include "server/net/discovery_responder.hpp"
#include "server/runtime/secrets.hpp"
#include "server/store/store.hpp"

namespace ttt::server {

// Connections hold passes and sockets, so the limiter and the io_context are declared early and destroyed late.
struct Server::Parts {
  explicit Parts(const Options& options) : configuration(options) {
    if (options.no_discovery || std::ranges::all_of(listener.addresses(), &asio::ip::address::is_loopback)) return;
    const discovery::Answer answer{.id = random_secret().substr(0, 16),
                                   .name = os::host_name(),
                                   .port = listener.port(),
                                   .password = !options.password.empty(),
                                   .tls = configuration.certificate.has_value()};
    discovery_responder.emplace(io, answer, listener.addresses());
  }

  static void log_damage(const std::string& fault) {
    write_log(LogLevel::warn, "the data file is damaged: " + printable(fault));
  }

  Configuration configuration;
  ConnectionLimiter limiter{configuration.most_connections, configuration.options.max_per_address};
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // Other threads only post to it.
  Listener listener{io, configuration.options.bind, configuration.options.port};
  Addresses addresses{configuration, listener};
  std::unique_ptr<Storage> storage = open_store(configuration.data, log_damage);
  Settings settings = configuration.hub_settings();
  Site site{.admin_key = settings.admin_key,
            .allowed_origins = configuration.allowed_origins,
            .public_url = configuration.public_url ? std::optional(configuration.public_url->text()) : std::nullopt,
            .public_addresses = [this] { return addresses.for_other_machines(); },
            .metrics = [this] { return metrics_text(loop, limiter); },
            .offered_files = read_offered_files(configuration.options.offer),
            .trusted_proxies = configuration.trusted_proxies};
  Loop loop{io, settings, *storage};
  ProtocolDetector detector{.loop = loop,
                            .limiter = limiter,
                            .trusted_proxies = configuration.trusted_proxies,
                            .certificate = configuration.certificate,
                            .serve_http = [this](Arrival arrival) { serve_http(loop, site, std::move(arrival)); }};
  std::optional<DiscoveryResponder> discovery_responder;
  bool obeys_signals = false;
};

Server::Server(const Options& options) {
  start_log(options.log_level);
  os::ignore_write_signals();
  hash_secret(random_secret());  // A broken random source or OpenSSL stops the server now, and not at the first hello.
  try {
    parts_ = std::make_unique<Parts>(options);
  } catch (const DamagedRecord&) {
    rethrow_for({data_path(options)});
  }
}

Server::~Server() = default;

unsigned short Server::port() const { return parts_->listener.port(); }
std::string Server::local_address() const { return parts_->addresses.for_this_machine(); }
std::string Server::address_for_others() const { return parts_->addresses.best_for_others(); }

std::string Server::how_to_join(const std::string& arguments) const { return parts_->addresses.how_to_join(arguments); }

std::string Server::where_the_key_is() const {
  const bool is_in_file = parts_->site.admin_key && parts_->configuration.options.admin_key.empty();
  return is_in_file ? fmt::format("The admin key is in {}\n", os::own_admin_key_file()) : "";
}

std::optional<std::string> Server::teacher_link() {
  if (!parts_->site.admin_key) return std::nullopt;
  std::string where(trimmed(where_the_key_is()));
  if (where.empty()) where = "It was given to the server with --admin-key or TTT_ADMIN_KEY.";
  parts_->site.sign_in_link = std::make_unique<SignInLink>(SignInLink{local_address(), where});
  return parts_->site.sign_in_link->url();
}

void Server::obey_signals() {
  parts_->obeys_signals = true;
  os::catch_interrupts();
  // A server in a terminal that has no certificate to reload lets SIGHUP stop it, as when the terminal closes.
  if (parts_->configuration.certificate || !os::Console::is_terminal(os::Standard::error)) os::catch_reloads();
}

void Server::run() {
  Parts& parts = *parts_;
  write_log(LogLevel::info, fmt::format("serving on port {}, with data in {}; unfinished games: {}", port(),
                                        parts.configuration.data.path, parts.loop.hub().running_games()));
  parts.listener.start(
      [&parts](Socket socket, const asio::ip::address& peer) { parts.detector.receive(std::move(socket), peer); });
  const bool starts_a_worker = !parts.configuration.options.no_worker;
  if (!starts_a_worker)
    parts.loop.hub().set_worker_trouble("No worker is attached, and this server starts none itself.");
  OwnWorker worker(parts.loop.hub(), local_address(), parts.settings.worker_key.value());
  parts.loop.run([&] {
    if (starts_a_worker) worker.look_after();
    if (parts.obeys_signals && os::interrupted()) parts.loop.stop();
    if (parts.obeys_signals && os::take_reload()) parts.configuration.reload_certificate();
  });
  write_log(LogLevel::info, "stopped");
}

void Server::stop() {
  parts_->loop.post([this] { parts_->loop.stop(); });
}

std::size_t Server::attended_games() {
  const auto count = std::make_shared<std::promise<std::size_t>>();
  auto answer = count->get_future();
  parts_->loop.post([this, count] {
    parts_->loop.when_free([this, count] { count->set_value(parts_->loop.hub().attended_games()); });
  });
  // A server that has stopped has no games, and never answers.
  return answer.wait_for(std::chrono::seconds(2)) == std::future_status::ready ? answer.get() : 0;
}

}  // namespace ttt::server
