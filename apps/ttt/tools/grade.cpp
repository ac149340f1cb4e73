// `ttt grade`.
#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/tools/marking_flags.hpp"
#include "apps/ttt/tools/sandbox_flag.hpp"
#include "tools/grade/grade_folder.hpp"

namespace ttt::commands {
namespace {

struct GradeFlags {
  tools::GradeOptions options;  ///< Some flags go straight into it, and `complete_options` adds the rest.
  MarkingFlags exam;
  std::string platform;
  SandboxFlag sandbox;
  bool no_sandbox = false;
  bool is_a_dry_run = false;
  std::optional<std::string> tournament;
};

tools::GradeOptions complete_options(const GradeFlags& flags) {
  tools::GradeOptions options = flags.options;
  options.exam = flags.exam.marking_settings();
  options.positions = flags.exam.positions;
  options.adapter = flags.exam.adapter;
  options.sandbox = flags.no_sandbox ? tools::SandboxKind::none : flags.sandbox.kind();
  options.platform = from_word<tools::Platform>(flags.platform);
  if (options.exam.task == Task::game && flags.tournament)
    throw std::invalid_argument("--tournament is for bots, and not for --task game");
  return options;
}

void add_folder_flags(cli::Command& command, GradeFlags& flags) {
  tools::GradeOptions& options = flags.options;
  command
      .add_option("folder", "TEXT", options.folder,
                  "The hand-ins: a platform's download, or a folder, zip file or source file for each pupil")
      .required();
  command.add_flag("--dry-run", flags.is_a_dry_run, "Show who has which files, and run nothing");
  command.add_option("--platform", "NAME", flags.platform, "Where the folder came from, if its names do not tell")
      .one_of(words(tools::Platform{}));
  command.add_option("--assignment", "NAME", options.assignment, "Which to grade, if a folder from Teams has several");
  command.add_option("--output,-o", "FOLDER", options.output, "For grades.csv and the pupils' pages (default: grades)");
  add_semicolons_flag(command, options.semicolons);
  command.add_flag("--resume", options.resume, "Grade only the hand-ins that are new, changed or not yet done");
}

}  // namespace

void add_grade(cli::Command& ttt) {
  cli::Command& command =
      ttt.add_command("grade", "Grade a folder of pupils' programs, or seat their bots in a tournament");
  auto& flags = command.make<GradeFlags>();
  add_folder_flags(command, flags);
  flags.exam.add_to(command, "Chooses the puzzles, the openings and the opponents' moves (default 1)");
  command.add_option("--jobs", "N", flags.options.jobs, "Hand-ins at once (default: one for each core)")
      .between(1, 256);
  command.add_flag("--no-sandbox", flags.no_sandbox, "Run the hand-ins with all your own rights");
  flags.sandbox.add_to(command).excludes("--no-sandbox");
  const client::Output& output = add_json_flag(command);
  cli::Option finals = command.add_option("--tournament", "NAME", flags.tournament,
                                          "Enter them in that tournament instead, which has its own terms");
  for (const char* flag : {"--preset", "--variant", "--size", "--k", "--exact", "--clock", "--move-ms", "--games",
                           "--openings", "--seed", "--json", "--weights", "--puzzles", "--positions", "--resume"})
    finals.excludes(flag);
  const LoginFlags& login = add_login_flags(command);

  command.on_run([&] {
    const tools::GradeOptions options = complete_options(flags);
    if (flags.is_a_dry_run) {
      list_hand_ins(options, output);
    } else if (flags.tournament) {
      seat_hand_ins(options, *flags.tournament, login.as_admin());
    } else {
      grade_folder(options, output);
    }
  });
}

}  // namespace ttt::commands
