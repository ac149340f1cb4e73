// `ttt match`.
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "apps/ttt/tools/commands.hpp"
#include "tools/match/run_match.hpp"

namespace ttt::commands {

void add_match(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("match", "Play bots against each other on this machine");
  auto& options = command.make<tools::MatchOptions>();
  auto& terms = command.make<TermsFlags>();
  command
      .add_list("players", "TEXT", options.players,
                std::string(player_help) + ". NAME=PLAYER names one. hard:20 thinks as if it had 20 ms a move")
      .required();
  terms.add_board_to(command);
  terms.add_clock_to(command);
  command
      .add_option("--games", "N", options.games, "Games for each pair (default 2, or with --sprt as many as it needs)")
      .between(1, 10'000'000);
  command.add_flag("--gauntlet", options.gauntlet, "The first player meets each of the others, who do not meet");
  command.add_option("--sprt", "ELO0,ELO1", options.sprt,
                     "Stop once it is clear which of these leads the first player has");
  command.add_option("--seed", "N", options.seed, "Makes the built-in bots and the openings repeat");
  command
      .add_option("--openings", "PLIES", options.opening_plies,
                  "Start from this many random moves, played from both sides")
      .between(0, 20);
  command.add_option("--book", "FILE", options.book, "Start from the openings in this file instead")
      .excludes("--openings");
  command.add_list("--info", "[NAME:]KEY=VALUE", options.info,
                   "Send INFO KEY VALUE to every Gomocup engine, or to the one with that name or place");
  command.add_option("--start-ms", "N", options.start_ms, "Time for a program to start in (default 5000)")
      .between(0, 3'600'000);
  command
      .add_option("--overrun-ms", "N", options.overrun_ms,
                  "How late a Gomocup engine or built-in player may be (default 1000)")
      .between(0, 3'600'000);
  command.add_option("--jobs", "N", options.jobs, "Games at once (default: one for each core)").between(1, 256);
  command.add_option("--save", "FILE", options.files.save,
                     "Write the games to a new file, for --resume and `ttt replay --file`");
  command.add_flag("--resume", options.files.resume,
                   "Play only the games that the --save file does not have, and add them to the match's files");
  command.add_option("--sgf", "FILE", options.files.sgf, "Write the games to a new SGF file");
  command.add_option("--log", "FILE", options.files.log, "Write each line to and from the programs to a new file");
  command.add_flag("--sandbox", options.sandbox, "Run the programs in a sandbox, as `ttt grade` does");
  command.add_flag("--verbose", options.verbose, "Show the programs' standard error");
  const client::Output& output = add_json_flag(command);

  command.on_run([&] {
    // Unlike a server, a match takes both clocks at once: --move-ms then limits each move.
    if (!terms.clock.empty() && terms.move_ms) {
      options.move_limit = Millis(*terms.move_ms);
      terms.move_ms.reset();
    }
    run_match(options, terms.resolved(), output);
  });
}

}  // namespace ttt::commands
