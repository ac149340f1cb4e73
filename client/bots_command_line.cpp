// The commands and flags for those who write bots, and those who grade them.
#include "client/command_line.hpp"

namespace ttt::client {

void CommandLine::add_bots() {
  const std::string player_help =
      "random, easy, medium, hard, or a program: tcp:COMMAND, text:COMMAND or gomocup:COMMAND";
  CLI::App& starter = command(app_, "new", "Write a bot to start from", [this] { write_starter(subject_); });
  starter.add_option("language", subject_, "python, java or javascript")
      ->required()
      ->check(cli::one_of({"python", "java", "javascript"}));

  CLI::App& checking = command(app_, "check", "Try a bot, and say what is wrong with it",
                               [this] { failed_ = !check(subject_, play_.terms, look_.json); });
  checking.add_option("player", subject_, player_help)->required();
  add_rules(checking);
  add_clock(checking);

  CLI::App& bot =
      command(app_, "bot", "Seat a bot at a server", [this] { seat_bot(subject_, player_login(server_), play_); });
  bot.add_option("player", subject_, player_help)->required();
  add_server(bot);
  add_room(bot);
  add_tournament(bot);
  add_terms(bot);
  add_bot(bot);

  CLI::App& match = command(app_, "match", "Play bots against each other on this machine",
                            [this] { run_match(match_, play_.terms, look_.json); });
  match.add_option("players", match_.players, player_help + ". hard:20 thinks as if it had 20 ms a move")->required();
  add_rules(match);
  add_clock(match);
  match.add_option("--games", play_.terms.games, "Games for each pair (default 2)")
      ->type_name("N")
      ->check(cli::between(1, 10'000'000));
  match.add_option("--seed", match_.seed, "Makes the built-in bots and the openings repeat")->type_name("N");
  match.add_option("--openings", match_.opening_plies, "Start from this many random moves, played from both sides")
      ->type_name("PLIES")
      ->check(cli::between(0, 20));
  match.add_option("--jobs", match_.jobs, "Games at once (default: one for each core)")
      ->type_name("N")
      ->check(cli::between(1, 256));
  match.add_option("--save", match_.save, "Write the games to a new file, for `ttt replay --file`")->type_name("FILE");
  match.add_flag("--verbose", match_.verbose, "Show the programs' standard error");

  CLI::App& solving = command(app_, "solve", "Find the result of a board with best play",
                              [this] { solve(solve_, play_.terms, look_.json); });
  solving.add_option("position,--position", solve_.position, "Such as O../.X./... (default: the empty board)")
      ->type_name("ROWS");
  add_rules(solving);
  solving.add_option("--seconds", solve_.seconds, "Give up after this long (default 60)")
      ->type_name("N")
      ->check(cli::between(0, 31'536'000));
  solving.add_option("--memory", solve_.memory_mib, "Give up at this much memory (default 1024)")
      ->type_name("MIB")
      ->check(cli::between(1, 1'048'576));
  for (CLI::App* each : {&checking, &match, &solving}) add_json(*each);
}

}  // namespace ttt::client
