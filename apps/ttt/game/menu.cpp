// `ttt menu`, which is what a double click runs. It asks what to do, in place of flags.
#include <iostream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/game/play.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/presets.hpp"

namespace ttt::commands {
namespace {

using namespace client;

constexpr const char* choices = R"(
What would you like to do?
  1  Find a game on this network
  2  Host a game
  3  Play the computer
  4  Join a class or a tournament
  5  Bring your name from a browser or another computer
Type a number, or a server's address, or q to quit: )";

/// Thrown when Ctrl-C, or the end of the input, comes in place of an answer.
struct NoAnswer {};

std::string ask(const std::string& question, const std::string& usual = {}) {
  const auto line = os::Console::get().ask(question + (usual.empty() ? "" : " (Enter for " + printable(usual) + "): "));
  if (!line) throw NoAnswer();
  return trimmed(*line).empty() ? usual : std::string(trimmed(*line));
}

std::string ask_for_secret(const std::string& question) {
  const auto line = os::Console::get().ask_for_secret(question);
  if (!line) throw NoAnswer();
  return std::string(trimmed(*line));
}

class Menu {
 public:
  Menu(server::Options hosted, PlayFlags play) : hosted_(std::move(hosted)), play_(std::move(play)) {}

  void obey(const std::string& choice) {
    if (choice == "1" || is_an_address(choice)) {
      const Address server = choice == "1" ? find_server() : parse_address(choice);
      login_.transfer = transfer_code_in(choice).value_or("");
      play_.take_from_link(choice);
      if (login_.transfer.empty()) ask_for_name(usual_name(server));
      join(server);
    } else if (choice == "2") {
      ask_for_name(std::nullopt);
      ask_for_board();
      host(hosted_, login_, play_);
    } else if (choice == "3") {
      ask_for_level();
      ask_for_board();
      play_locally(play_);
    } else if (choice == "4") {
      const Address server = ask_for_server();
      ask_for_code_or_tournament(server);
      join(server);
    } else if (choice == "5") {
      const Address server = ask_for_server();
      login_.transfer = ask("The code that the other device shows: ");
      if (login_.transfer.empty()) throw NoAnswer();
      join(server);
    } else {
      throw std::invalid_argument("That is not one of the choices.");
    }
  }

 private:
  static Address find_server() {
    try {
      return choose_server();
    } catch (const NoServerFound&) {
      const std::string address = ask("No server was found. Type the address that the host's screen shows: ");
      if (address.empty()) throw NoAnswer();
      return parse_address(address);
    }
  }

  static Address ask_for_server() {
    const std::string address = ask("The server's address (Enter to look for it): ");
    return address.empty() ? find_server() : parse_address(address);
  }

  // The usual name is left to the client, which finds a free one like it, and goes back to an unfinished game.
  void ask_for_name(const std::optional<std::string>& brought_here) {
    const std::string usual = brought_here.value_or(os::login_name());
    if (std::string name = ask("Your name", usual); name != usual) login_.name = std::move(name);
  }

  void ask_for_board() {
    const std::string board =
        ask("The board: classic, four, gomoku, blitz, connect4, ultimate, or a size such as 15x15", "3x3");
    if (from_word<Preset>(board)) {
      play_.terms.preset = board;
    } else if (board != "3x3") {
      play_.terms.size = board;
    }
  }

  void ask_for_level() {
    do {
      play_.bot = ask(std::string("How strong: ") + every_level, "easy");
    } while (!from_word<Level>(play_.bot));
  }

  void ask_for_code_or_tournament(const Address& server) {
    login_.code = ask_for_secret("The code on your card (Enter if you have none): ");
    if (!login_.code.empty()) return;
    play_.tournament = ask("The tournament's name: ");
    ask_for_name(usual_name(server));
  }

  void join(const Address& server) {
    Login login = login_.as_player();
    login.server = server;
    try {
      play_on_server(login, play_);
    } catch (const ServerError& error) {
      if (error.code != ErrorCode::bad_password) throw;
      login.password = ask_for_secret("The server's password: ");
      play_on_server(login, play_);
    }
  }

  server::Options hosted_;
  LoginFlags login_;
  PlayFlags play_;
};

/// Comes back to the question after each game or failure, until told to quit.
void run_menu(const server::Options& hosted, const PlayFlags& play_flags) {
  while (const auto line = os::Console::get().ask(choices)) {
    const std::string choice(trimmed(*line));
    if (choice == "q" || choice == "quit") return;
    try {
      if (!choice.empty()) Menu(hosted, play_flags).obey(choice);
    } catch (const NoAnswer&) {
      std::cerr << '\n';
    } catch (const std::exception& error) {
      std::cout.flush();
      std::cerr << printable_lines(error.what()) << '\n';
    }
    os::forget_interrupt();
  }
}

}  // namespace

void add_menu(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("menu", "Ask what to do, as a double click does on Windows");
  const server::Options& hosting = add_hosting_flags(command);
  auto& flags = command.make<PlayFlags>();
  flags.add_view_to(command);
  command.on_run([&] { run_menu(hosting, flags); });
}

}  // namespace ttt::commands
