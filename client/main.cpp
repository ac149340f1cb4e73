// ttt's command line.
#include "client/commands/looking.hpp"
#include "client/commands/playing.hpp"
#include "client/host.hpp"
#include "server/app/flags.hpp"

namespace {

using namespace ttt;
using namespace ttt::client;
using cli::flag;
using cli::option;

constexpr const char* examples = R"(Examples:
  ttt host                              Start a server, and play the first person who joins
  ttt play 192.168.1.20                 Join that server
  ttt play HOST --room ours --size 15x15 --clock 3+2
  ttt local                             Two people, one keyboard
  ttt games --server HOST               List its games; then `ttt watch 7` or `ttt replay 7`

`ttt COMMAND --help` lists a command's flags. Exit status: 0 done, 1 failed, 2 wrong usage.)";

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(1);
    add_playing();
    add_looking();
    app_.footer(examples);
  }

  int run(int argc, char** argv) {
    // Bare `ttt`, with or without flags, is `ttt play`.
    std::vector<const char*> arguments(argv, argv + argc);
    const std::string_view first = argc > 1 ? argv[1] : "-";
    if (first.starts_with('-') && first != "--help" && first != "-h" && first != "--version") {
      arguments.insert(arguments.begin() + 1, "play");
    }
    return cli::parse_and_run(app_, static_cast<int>(arguments.size()), arguments.data(), [this] {
      posix::catch_interrupts();
      chosen_();
      return 0;
    });
  }

 private:
  CLI::App& command(CLI::App& parent, const std::string& name, const std::string& help, std::function<void()> action) {
    return *parent.add_subcommand(name, help)->callback([this, action = std::move(action)] { chosen_ = action; });
  }

  void add_name(CLI::App& app) { option(app, "--name", "NAME", server_.name, "Your name (default: your login name)"); }

  void add_server(CLI::App& app) {
    option(app, "--server", "HOST[:PORT]", server_.server, "The server");
    add_name(app);
    option(app, "--password", "TEXT", server_.password, "The server's password, if it has one");
    option(app, "--admin-key", "TEXT", server_.admin_key, "The server's admin key");
    option(app, "--retry-for", "SECONDS", server_.retry_seconds, "How long to keep reconnecting (default 600)")
        ->check(cli::between(0, 604'800));
  }

  void add_address(CLI::App& app) {
    app.add_option("address", server_.address, "The same as --server")->type_name("HOST[:PORT]");
  }

  void add_terms(CLI::App& app, const std::string& games_help = "Play a series, swapping marks each game") {
    TermsOptions& terms = play_.terms;
    app.add_option("--size", terms.size, "The board (default 3x3)")->type_name("ROWSxCOLS");
    app.add_option("--k", terms.k, "Marks in a row that win (default: the shorter side, up to 5)")
        ->type_name("N")
        ->check(cli::between(min_k, max_side));
    app.add_flag("--exact", terms.exact, "A run longer than k does not win");
    app.add_option("--clock", terms.clock, "Minutes each, plus seconds a move")->type_name("MIN+SEC");
    app.add_option("--move-ms", terms.move_ms, "Milliseconds for each move")
        ->type_name("N")
        ->check(cli::between(1, 86'400'000));
    app.add_option("--games", terms.games, games_help)->type_name("N")->check(cli::between(1, limits::series_games));
  }

  void add_room(CLI::App& app) {
    app.add_option("--room", play_.room, "Meet whoever names the same room")->type_name("ROOM");
    app.add_flag("--private", play_.is_private, "Keep the room's games off the lists");
  }

  static void add_plain(CLI::App& app, bool& plain) {
    flag(app, "--plain", plain, "Lines of text, as for a screen reader");
  }

  void add_playing() {
    CLI::App& play =
        command(app_, "play", "Play on a server", [this] { play_on_server(player_login(server_), play_); });
    add_address(play);
    add_server(play);
    add_room(play);

    CLI::App& hosting = command(app_, "host", "Start a server, say how to join it, and play",
                                [this] { host(hosted_, server_, play_); });
    hosted_.log_level = "error";
    server::add_server_flags(hosting, hosted_);
    add_name(hosting);
    add_room(hosting);

    CLI::App& local = command(app_, "local", "Play on one keyboard, with no network", [this] { play_locally(play_); });
    for (CLI::App* each : {&play, &hosting, &local}) {
      add_terms(*each);
      add_plain(*each, play_.plain);
    }
  }

  void add_looking() {
    CLI::App& games = command(app_, "games", "List a server's games, newest first",
                              [this] { list_games(guest_login(server_), look_); });
    add_address(games);
    games.add_flag("--running", look_.running, "Only those being played");
    games.add_option("--before", look_.before, "Only those older than this game")->type_name("GAME");
    games.add_option("--limit", look_.limit, "How many (default 50)")
        ->type_name("N")
        ->check(cli::between(1, limits::listed_games));

    CLI::App& watching =
        command(app_, "watch", "Watch a game or a room", [this] { watch(guest_login(server_), look_); });
    CLI::App& replaying =
        command(app_, "replay", "Go through a game move by move", [this] { replay(guest_login(server_), look_); });
    for (CLI::App* each : {&watching, &replaying}) {
      each->add_option("game,--game", look_.game, "A number from `ttt games` (default: the newest)")->type_name("GAME");
      add_plain(*each, look_.plain);
    }
    for (CLI::App* each : {&games, &watching, &replaying}) {
      add_server(*each);
      each->add_option("--player", look_.player, "That player's games")->type_name("NAME");
      each->add_option("--room", look_.room, "That room's games")->type_name("ROOM");
      each->add_flag("--json", look_.json, "Print JSON");
    }
  }

  CLI::App app_{"Tic-Tac-Toe and its larger relatives, over a network.", "ttt"};
  std::function<void()> chosen_;
  ServerOptions server_;
  PlayOptions play_;
  LookOptions look_;
  server::Options hosted_;
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags above could throw.
  return CommandLine().run(argc, argv);
}
