// The commands and flags for those who write bots, and those who grade them.
#include "apps/ttt/command_line.hpp"

namespace ttt::client {
namespace {

const std::string player_help =
    "random, easy, medium, hard; a source file or its folder; or tcp:COMMAND, text:COMMAND or gomocup:COMMAND";

}  // namespace

void CommandLine::add_bots() {
  CLI::App& starter = command(app_, "new", "Write a bot to start from", [this] { write_starter(subject_); });
  starter.add_option("language", subject_, "python, java or javascript")
      ->required()
      ->check(cli::one_of({"python", "java", "javascript"}));

  CLI::App& checking = command(app_, "check", "Try a bot, and say what is wrong with it",
                               [this] { failed_ = !check(subject_, play_.terms, look_.json); });
  checking.add_option("player", subject_, player_help)->required();
  add_rules(checking);
  add_clock(checking);
  add_json(checking);

  CLI::App& bot =
      command(app_, "bot", "Seat a bot at a server", [this] { seat_bot(subject_, player_login(server_), play_); });
  bot.add_option("player", subject_, player_help)->required();
  add_server(bot);
  add_room(bot);
  add_tournament(bot);
  add_terms(bot);
  add_bot(bot);

  add_match();
  add_grade();
  add_threads(command(app_, "engine", "Be `hard` as a Gomocup engine, as a copy of ttt named pbrain-* is",
                      [this] { run_engine(threads_); }));
  add_solve();
}

void CommandLine::add_match() {
  CLI::App& match = command(app_, "match", "Play bots against each other on this machine",
                            [this] { run_match(match_, play_.terms, look_.json); });
  match
      .add_option("players", match_.players,
                  player_help + ". NAME=PLAYER names one. hard:20 thinks as if it had 20 ms a move")
      ->required();
  add_rules(match);
  add_clock(match);
  match.add_option("--games", play_.terms.games, "Games for each pair (default 2, or with --sprt as many as it needs)")
      ->type_name("N")
      ->check(cli::between(1, 10'000'000));
  match.add_flag("--gauntlet", match_.gauntlet, "The first player meets each of the others, who do not meet");
  match.add_option("--sprt", match_.sprt, "Stop once it is clear which of these leads the first player has")
      ->type_name("ELO0,ELO1");
  match.add_option("--seed", match_.seed, "Makes the built-in bots and the openings repeat")->type_name("N");
  match.add_option("--openings", match_.opening_plies, "Start from this many random moves, played from both sides")
      ->type_name("PLIES")
      ->check(cli::between(0, 20));
  match.add_option("--book", match_.book, "Start from the openings in this file instead")
      ->type_name("FILE")
      ->excludes("--openings");
  match
      .add_option("--info", match_.info,
                  "Send INFO KEY VALUE to every Gomocup engine, or to the one with that name or place")
      ->type_name("[NAME:]KEY=VALUE")
      ->allow_extra_args(false);
  match.add_option("--start-ms", match_.start_ms, "Time for a program to start in (default 5000)")
      ->type_name("N")
      ->check(cli::between(0, 3'600'000));
  match
      .add_option("--overrun-ms", match_.overrun_ms,
                  "How late a Gomocup engine or built-in player may be (default 1000)")
      ->type_name("N")
      ->check(cli::between(0, 3'600'000));
  match.add_option("--jobs", match_.jobs, "Games at once (default: one for each core)")
      ->type_name("N")
      ->check(cli::between(1, 256));
  match.add_option("--save", match_.files.save, "Write the games to a new file, for --resume and `ttt replay --file`")
      ->type_name("FILE");
  match.add_flag("--resume", match_.files.resume,
                 "Play only the games that the --save file does not have, and add them to the match's files");
  match.add_option("--sgf", match_.files.sgf, "Write the games to a new SGF file")->type_name("FILE");
  match.add_option("--log", match_.files.log, "Write each line to and from the programs to a new file")
      ->type_name("FILE");
  match.add_flag("--sandbox", match_.sandbox, "Run the programs in a sandbox, as `ttt grade` does");
  match.add_flag("--verbose", match_.verbose, "Show the programs' standard error");
  add_json(match);
}

void CommandLine::add_grade() {
  CLI::App& grading = command(app_, "grade", "Grade a folder of pupils' bots, or seat them in a tournament", [this] {
    if (play_.tournament) return seat_hand_ins(grade_, *play_.tournament, admin_login(server_));
    grade(grade_, play_.terms, look_.json);
  });
  grading.add_option("folder", grade_.folder, "Each folder, zip file or source file in it is one hand-in")->required();
  grading.add_option("--output,-o", grade_.output, "For grades.csv and the pupils' pages (default: grades)")
      ->type_name("FOLDER");
  cli::flag(grading, "--semicolons", grade_.semicolons, "For a spreadsheet that uses semicolons and decimal commas");
  add_rules(grading);
  add_clock(grading);
  grading.add_option("--games", play_.terms.games, "Games against each of the four opponents (default 20)")
      ->type_name("N")
      ->check(cli::between(1, limits::series_games));
  grading
      .add_option("--openings", grade_.opening_plies,
                  "Moves that all but the first two games start from (default 2, or 4 if k is 5 or more)")
      ->type_name("PLIES")
      ->check(cli::between(0, 20));
  grading.add_option("--seed", grade_.seed, "Chooses the puzzles, the openings and the opponents' moves (default 1)")
      ->type_name("N");
  grading.add_option("--jobs", grade_.jobs, "Hand-ins at once (default: one for each core)")
      ->type_name("N")
      ->check(cli::between(1, 256));
  grading.add_flag("--no-sandbox", grade_.no_sandbox, "Run the hand-ins with all your own rights");
  add_json(grading);
  CLI::Option* finals = grading
                            .add_option("--tournament", play_.tournament,
                                        "Enter them in that tournament instead, which has its own terms")
                            ->type_name("NAME");
  for (const char* flag :
       {"--size", "--k", "--exact", "--clock", "--move-ms", "--games", "--openings", "--seed", "--json"})
    finals->excludes(flag);
  add_server(grading);
}

void CommandLine::add_solve() {
  CLI::App& solving = command(app_, "solve", "Find the result of a board with best play",
                              [this] { solve(solve_, threads_, play_.terms, look_.json); });
  solving.add_option("position,--position", solve_.position, "Such as O../.X./... (default: the empty board)")
      ->type_name("ROWS");
  add_rules(solving);
  solving.add_option("--seconds", solve_.seconds, "Give up after this long (default 60)")
      ->type_name("N")
      ->check(cli::between(0, 31'536'000));
  solving.add_option("--memory", solve_.memory_mib, "Give up at this much memory (default 1024)")
      ->type_name("MIB")
      ->check(cli::between(1, 1'048'576));
  add_threads(solving);
  add_json(solving);
}

void CommandLine::add_threads(CLI::App& command) {
  command.add_option("--threads", threads_, "Search on this many threads (default 1)")
      ->type_name("N")
      ->check(cli::between(1, 256));
}

}  // namespace ttt::client
