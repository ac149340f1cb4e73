// `ttt host`: a server on a second thread, and a player on the first.
#include <fmt/core.h>

#include <future>
#include <iostream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/game/play.hpp"
#include "common/os/console.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/files.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/system.hpp"
#include "server/app/flags.hpp"
#include "server/app/server.hpp"
#include "server/store/data_file.hpp"

namespace ttt::commands {
namespace {

// A second `ttt host` that was given its own port should not also have to be given its own file.
std::unique_ptr<server::Server> start_server(server::Options options) {
  const bool file_chosen = !options.data.empty();
  for (int number = 2;; ++number) {
    try {
      auto started = std::make_unique<server::Server>(options);
      std::cout << "listening on port " << started->port() << '\n';
      if (number > 2)
        std::cout << "Another server is using the usual data file, so this one uses " << options.data << ".\n";
      return started;
    } catch (const server::DataInUse&) {
      if (file_chosen) throw;
      options.data = os::path_in(os::data_folder(), fmt::format("ttt-{}.db", number));
    }
  }
}

// The host's own connection is closed by now, so a game that both players are at is other people's.
void wait_for_other_games(server::Server& server) {
  if (os::interrupted() && !os::forget_interrupt()) return;
  const std::size_t count = server.attended_games();
  if (count == 0) return;
  std::cout << fmt::format(
                   "Quitting now would end {} other {} on your server, so it keeps running until then. Press Ctrl-C to "
                   "stop it anyway.\n",
                   count, count == 1 ? "game" : "games")
            << std::flush;
  while (!os::interrupted() && server.attended_games() > 0) os::wait_until(os::interrupted, Millis(200));
}

}  // namespace

void host(server::Options server_options, LoginFlags login_flags, const PlayFlags& play_flags) {
  // Mistakes in the flags are reported before anything starts.
  play_flags.play_request();
  login_flags.password = server_options.password;
  client::Login login = login_flags.as_player();

  // With TLS on, the host's own plain connection is taken only over loopback.
  auto& bind = server_options.bind;
  const auto reaches_loopback = [](const std::string& host) {
    return host == "0.0.0.0" || host == "::" || client::Address{host}.is_loopback();
  };
  if (!server_options.tls_cert.empty() && !bind.empty() && std::ranges::none_of(bind, reaches_loopback))
    bind.emplace_back("127.0.0.1");

  os::Console::get().keep_output_flowing();
  const auto server = start_server(server_options);
  login.server = client::parse_address(server->local_address());
  const Invitation invitation{server->how_to_join(play_flags.flags_to_join()),
                              client::parse_address(server->address_for_others())};
  std::cout << invitation.text << server->where_the_key_is() << std::flush;
  auto serving = std::async(std::launch::async, [&server] {
    try {
      server->run();
    } catch (...) {
      os::note_ctrl_c();  // Ends the player's wait. It is forgotten below, so that a menu or a window can go on.
      throw;
    }
  });

  std::exception_ptr failure;
  try {
    play_on_server(login, play_flags, invitation);
  } catch (...) {
    failure = std::current_exception();
  }
  wait_for_other_games(*server);
  server->stop();
  serving.get();
  if (failure) std::rethrow_exception(failure);
}

const server::Options& add_hosting_flags(cli::Command& command) {
  auto& options = command.make<server::Options>();
  options.log_level = "error";  // The log shares the terminal with the game.
  server::add_server_flags(command, options);
  return options;
}

void add_host(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("host", "Start a server, say how to join it, and play");
  const server::Options& hosting = add_hosting_flags(command);
  auto& login = command.make<LoginFlags>();
  auto& flags = command.make<PlayFlags>();
  login.add_name_to(command);
  flags.add_room_to(command);
  flags.add_game_to(command);
  flags.add_view_to(command);
  command.on_run([&] { host(hosting, login, flags); });
}

}  // namespace ttt::commands
