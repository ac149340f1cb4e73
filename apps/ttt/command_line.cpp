#include "apps/ttt/command_line.hpp"

#include <cctype>

#include "apps/ttt/game/host.hpp"
#include "apps/ttt/game/menu.hpp"
#include "apps/ttt/game/play.hpp"
#include "apps/ttt/game/servers.hpp"
#include "apps/ttt/game/watch.hpp"
#include "common/os/desktop.hpp"
#include "common/os/files.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/presets.hpp"

namespace ttt::client {
namespace {

using cli::flag;
using cli::option;

constexpr const char* examples = R"(Examples:
  ttt host                              Start a server, and play the first person who joins
  ttt 192.168.1.20                      Join that server; short for `ttt play`
  ttt play HOST --room ours --size 15x15 --clock 3+2
  ttt local                             Two people, one keyboard
  ttt local --bot hard --size 15x15     Five in a row against the computer
  ttt new python                        Start writing a bot
  ttt match bot.py random --games 100
  ttt grade hand-ins                    Grade a folder of pupils' bots
  ttt tournament create 7b              Then pupils run `ttt play --tournament 7b`
  ttt class create 7b --roster 7b.csv   A class for a term; then `ttt play --code ask`
  ttt games --server HOST               List its games; then `ttt watch 7` or `ttt replay 7`

`ttt COMMAND --help` lists a command's flags. Exit status: 0 done, 1 failed, 2 wrong usage.)";

/// `play` may be left out before its flags, and before an address that could be no command.
bool begins_play(std::string_view word) {
  constexpr std::array<std::string_view, 5> own_flags{"--help", "-h", "--version", "--manual", "--completion"};
  if (word.starts_with('-')) return std::ranges::find(own_flags, word) == own_flags.end();
  return is_an_address(word);
}

/// Piskvork speaks the Gomocup protocol to a program with such a name, and gives it no arguments.
bool is_named_as_an_engine(const std::string& program) {
  std::string name = os::file_name(program);
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name.starts_with("pbrain-");
}

}  // namespace

CommandLine::CommandLine() {
  app_.require_subcommand(1);
  add_playing();
  add_looking();
  add_bots();
  add_finding();
  add_tournaments();
  add_classes();
  app_.footer(examples);
}

int CommandLine::run(const std::string& program, std::vector<std::string> arguments) {
  if (is_named_as_an_engine(program) && (arguments.empty() || arguments.front() != "engine"))
    arguments.insert(arguments.begin(), "engine");
  if (arguments.empty() && os::has_own_window()) arguments.emplace_back("menu");
  if (arguments.empty() || begins_play(arguments.front())) arguments.insert(arguments.begin(), "play");
  return cli::parse_and_run(app_, std::move(arguments), [this] {
    os::catch_interrupts();
    chosen_();
    return failed_ ? 1 : 0;
  });
}

CLI::App& CommandLine::command(CLI::App& parent, const std::string& name, const std::string& help,
                               std::function<void()> action) {
  return *parent.add_subcommand(name, help)->callback([this, action = std::move(action)] { chosen_ = action; });
}

void CommandLine::add_name(CLI::App& app) {
  option(app, "--name", "NAME", server_.name,
         "The name to play under (default: from your login name, or a bot's level)");
  option(app, "--code", "CODE", server_.code, "Sign in to a class, in place of a name; `--code ask` asks for it");
}

void CommandLine::add_server(CLI::App& app) {
  option(app, "--server", "HOST[:PORT]", server_.server, "The server; put tls:// before one that has a certificate");
  option(app, "--ca-file", "FILE", server_.ca_file, "With tls://, trust these certificates and not the system's");
  add_name(app);
  option(app, "--password", "TEXT", server_.password, "The server's password, if it has one");
  option(app, "--admin-key", "TEXT", server_.admin_key, "The server's admin key");
  option(app, "--retry-for", "SECONDS", server_.retry_seconds, "How long to keep reconnecting (default 600)")
      ->check(cli::between(0, 604'800));
}

void CommandLine::add_address(CLI::App& app) {
  app.add_option("address", server_.address, "The same as --server")->type_name("HOST[:PORT]");
}

void CommandLine::add_rules(CLI::App& app) {
  TermsOptions& terms = play_.terms;
  app.add_option("--size", terms.size, "The board (default 3x3)")->type_name("ROWSxCOLS");
  app.add_option("--k", terms.k, "Marks in a row that win (default: the shorter side, up to 5)")
      ->type_name("N")
      ->check(cli::between(min_k, max_side));
  app.add_flag("--exact", terms.exact, "A run longer than k does not win");
}

void CommandLine::add_clock(CLI::App& app) {
  TermsOptions& terms = play_.terms;
  app.add_option("--clock", terms.clock, "Minutes each, plus seconds a move")->type_name("MIN+SEC");
  app.add_option("--move-ms", terms.move_ms, "Milliseconds for each move")
      ->type_name("N")
      ->check(cli::between(1, 86'400'000));
}

void CommandLine::add_terms(CLI::App& app, const std::string& games_help, int most_games) {
  add_rules(app);
  add_clock(app);
  app.add_option("--games", play_.terms.games, games_help)->type_name("N")->check(cli::between(1, most_games));
  app.add_option("--openings", play_.terms.openings, "Start from this many moves, about even, played from both sides")
      ->type_name("PLIES")
      ->check(cli::between(0, max_opening_plies));
}

void CommandLine::add_bot(CLI::App& app) {
  app.add_option("--bot", play_.bot, "Play a built-in bot: random, easy, medium or hard")
      ->type_name("LEVEL")
      ->check(cli::one_of(words(Level{})));
}

void CommandLine::add_tournament(CLI::App& app) {
  app.add_option("--tournament", play_.tournament, "Enter that tournament")->type_name("NAME");
}

void CommandLine::add_json(CLI::App& app) { app.add_flag("--json", look_.json, "Print JSON"); }

void CommandLine::add_room(CLI::App& app) {
  app.add_option("--room", play_.room, "Meet whoever names the same room")->type_name("ROOM");
  app.add_flag("--private", play_.is_private, "Keep the room's games off the lists");
}

void CommandLine::add_plain(CLI::App& app, bool& plain) {
  flag(app, "--plain", plain, "Lines of text, as for a screen reader");
}

void CommandLine::add_playing() {
  CLI::App& play = command(app_, "play", "Play on a server", [this] {
    Login login = player_login(server_);
    wish_of(play_);  // Wrong usage is reported before any search for a server.
    if (!server_.names_a_server()) login.server = choose_server();
    play_on_server(login, play_);
  });
  add_tournament(play);
  add_address(play);
  add_server(play);
  add_room(play);

  CLI::App& hosting =
      command(app_, "host", "Start a server, say how to join it, and play", [this] { host(hosted_, server_, play_); });
  hosted_.log_level = "error";
  server::add_server_flags(hosting, hosted_);
  add_name(hosting);
  add_room(hosting);

  CLI::App& local = command(app_, "local", "Play on one keyboard, with no network", [this] { play_locally(play_); });
  for (CLI::App* each : {&play, &hosting, &local}) {
    each->add_option("--preset", play_.terms.preset, "A named game: classic, four (6x6), gomoku (15x15) or blitz (3+2)")
        ->type_name("NAME")
        ->check(cli::one_of(words(Preset{})));
    add_terms(*each);
    add_bot(*each);
    add_plain(*each, play_.plain);
  }

  CLI::App& menu =
      command(app_, "menu", "Ask what to do, as a double click does on Windows", [this] { run_menu(hosted_, play_); });
  server::add_server_flags(menu, hosted_);  // For the game that it may host.
  add_plain(menu, play_.plain);
  for (CLI::App* each : {&play, &hosting, &menu}) flag(*each, "--no-bell", play_.no_bell, "Do not ring on your turn");
}

void CommandLine::add_looking() {
  CLI::App& games = command(app_, "games", "List a server's games, newest first",
                            [this] { list_games(viewer_login(server_), look_); });
  add_address(games);
  games.add_flag("--running", look_.running, "Only those being played");
  games.add_option("--before", look_.before, "Only those older than this game")->type_name("GAME");
  games.add_option("--limit", look_.limit, "How many (default 50)")
      ->type_name("N")
      ->check(cli::between(1, limits::listed_games));

  CLI::App& watching =
      command(app_, "watch", "Watch a game or a room", [this] { watch(viewer_login(server_), look_); });
  CLI::App& replaying =
      command(app_, "replay", "Go through a game move by move", [this] { replay(viewer_login(server_), look_); });
  for (CLI::App* each : {&watching, &replaying}) {
    each->add_option("game,--game", look_.game, "A number from `ttt games` (default: the newest)")->type_name("GAME");
    add_plain(*each, look_.plain);
  }
  for (CLI::App* each : {&games, &watching, &replaying}) {
    add_server(*each);
    each->add_option("--player", look_.player, "That player's games")->type_name("NAME");
    each->add_option("--room", look_.room, "That room's games")->type_name("ROOM");
    add_json(*each);
  }
  watching.add_option("--tournament", look_.tournament, "That tournament's standings and games")->type_name("NAME");
  replaying.add_option("--file", look_.file, "Read the game from a file of `ttt match --save`")->type_name("FILE");
}

void CommandLine::add_finding() {
  add_json(command(app_, "servers", "List the servers on this network", [this] { list_servers(look_.json); }));
  CLI::App& doctoring =
      command(app_, "doctor", "Say why a server cannot be reached", [this] { failed_ = !doctor(server_, look_.json); });
  add_address(doctoring);
  add_server(doctoring);
  add_json(doctoring);
}

}  // namespace ttt::client
