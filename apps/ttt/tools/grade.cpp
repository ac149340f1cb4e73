// `ttt grade`.
#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "tools/grade/grade_folder.hpp"

namespace ttt::commands {

void add_grade(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("grade", "Grade a folder of pupils' bots, or seat them in a tournament");
  auto& options = command.make<tools::GradeOptions>();
  auto& terms = command.make<TermsFlags>();
  auto& tournament = command.make<std::optional<std::string>>();
  terms.games = 20;
  command.add_option("folder", "TEXT", options.folder, "Each folder, zip file or source file in it is one hand-in")
      .required();
  command.add_option("--output,-o", "FOLDER", options.output, "For grades.csv and the pupils' pages (default: grades)");
  add_semicolons_flag(command, options.semicolons);
  terms.add_board_to(command);
  terms.add_clock_to(command);
  command.add_option("--games", "N", terms.games, "Games against each of the four opponents (default 20)")
      .between(1, limits::series_games);
  command
      .add_option("--openings", "PLIES", options.opening_plies,
                  "Moves that all but the first two games start from (default 2, or 4 if k is 5 or more)")
      .between(0, 20);
  command.add_option("--seed", "N", options.seed,
                     "Chooses the puzzles, the openings and the opponents' moves (default 1)");
  command.add_option("--jobs", "N", options.jobs, "Hand-ins at once (default: one for each core)").between(1, 256);
  command.add_flag("--no-sandbox", options.no_sandbox, "Run the hand-ins with all your own rights");
  const client::Output& output = add_json_flag(command);
  cli::Option finals = command.add_option("--tournament", "NAME", tournament,
                                          "Enter them in that tournament instead, which has its own terms");
  for (const char* flag :
       {"--size", "--k", "--exact", "--clock", "--move-ms", "--games", "--openings", "--seed", "--json"})
    finals.excludes(flag);
  const LoginFlags& login = add_login_flags(command);

  command.on_run([&] {
    if (tournament) {
      seat_hand_ins(options, *tournament, login.as_admin());
    } else {
      if (terms.clock.empty() && !terms.move_ms) terms.move_ms = 1000;
      grade_folder(options, terms.resolved(), output);
    }
  });
}

}  // namespace ttt::commands
