// `ttt assignment`, and the commands under it.
#include "apps/ttt/commands.hpp"
#include "apps/ttt/tools/admin_flags.hpp"
#include "apps/ttt/tools/task_flags.hpp"
#include "common/os/shell.hpp"
#include "common/sheets/file_names.hpp"
#include "tools/admin/assignment_reports.hpp"

namespace ttt::commands {
namespace {

/// A command whose first argument names an assignment.
struct AssignmentCommand : AdminCommand {
  AssignmentCommand(cli::Command& parent, const char* verb, const char* help) : AdminCommand(parent, verb, help) {
    command.add_option("assignment", "TEXT", which.assignment, "The assignment's name").required();
    command.add_option("--class", "CLASS", which.class_name, "Its class, if several have an assignment of that name");
  }

  message::AssignmentResults results(client::Remote& server) const {
    return server.ask<message::AssignmentResults>(request::AssignmentResults{which});
  }

  request::InAssignment& which = command.make<request::InAssignment>();
};

void add_create_assignment(const AdminCommand& it) {
  const std::string& name = it.command.add_argument("assignment", "A name for it");
  auto& class_name = it.command.make<std::string>();
  it.command.add_option("--class", "CLASS", class_name, "The class that it is for").required();
  auto& flags = it.command.make<TaskFlags>();
  flags.add_to(it.command);
  it.command.on_run([&, it] {
    const auto made = it.ask<message::Assignment>(
        request::CreateAssignment{name, class_name, flags.text(), flags.due(), flags.scheme()});
    it.output.as_line(fmt::format("{} is set for {}{}. Its members find it in the server's bot lab.", made.assignment,
                                  made.class_name,
                                  made.due ? ", and is due at " + tools::local_time_text(*made.due) : ""));
    it.output.as_line("From a terminal:  ttt hand-in FILE --code ask --assignment " +
                      os::quoted_for_shell(made.assignment));
  });
}

void add_change_assignment(const AssignmentCommand& it) {
  auto& flags = it.command.make<TextAndDueFlags>();
  flags.add_to(it.command);
  it.command.on_run([&, it] {
    if (!flags.text() && !flags.due()) throw std::invalid_argument("give a new --text or --due");
    it.ask<message::Assignment>(request::ChangeAssignment{it.which, flags.text(), flags.due()});
    it.output.as_line(fmt::format("Changed {}.", it.which.assignment));
  });
}

void add_list_assignments(const AdminCommand& it) {
  auto& asked = it.command.make<request::Assignments>();
  it.command.add_option("--class", "CLASS", asked.class_name, "Only that class's");
  it.command.on_run([&, it] {
    client::Remote server(it.login.as_viewer());
    tools::print_assignments(it.ask<message::Assignments>(server, asked), it.output);
  });
}

void add_assignment_results(const AssignmentCommand& it) {
  it.command.on_run([it] {
    tools::print_results(it.ask<message::AssignmentResults>(request::AssignmentResults{it.which}), it.output);
  });
}

void add_show_league(const AssignmentCommand& it) {
  it.command.on_run([it] {
    client::Remote server(it.login.as_viewer());
    tools::print_league(it.ask<message::League>(server, request::League{it.which}), it.output);
  });
}

void add_close_or_reopen(const AssignmentCommand& it, bool closes_it) {
  it.command.on_run([it, closes_it] {
    const auto now = it.ask<message::Assignment>(request::ChangeAssignment{it.which, {}, {}, closes_it});
    it.output.as_line(fmt::format("{} takes {}.", now.assignment, closes_it ? "no more work" : "work again"));
  });
}

void add_set_mark(const AssignmentCommand& it) {
  const std::string& player = it.command.add_argument("player", "The member's name");
  auto& mark = it.command.make<std::optional<int>>();
  it.command.add_option("mark", "N", mark, "From 0 to 100. Without it, the automatic mark counts again")
      .between(0, 100);
  it.command.on_run([&, it] {
    it.ask<message::Done>(request::SetMark{it.which, player, mark});
    it.output.as_line(mark ? fmt::format("{} has {}, whatever they hand in.", player, *mark)
                           : fmt::format("{} has their automatic mark.", player));
  });
}

void add_mark_again(const AssignmentCommand& it) {
  it.command.on_run([it] {
    it.ask<message::Done>(request::MarkAgain{it.which});
    it.output.as_line("Every version will be marked again. Each keeps its mark until then.");
  });
}

void add_export_assignment(const AssignmentCommand& it) {
  const tools::ExportOptions& options = add_export_flags(it.command);
  it.command.on_run([&, it] {
    client::Remote server(it.login.as_admin());
    const message::AssignmentResults results = it.results(server);
    export_report(results, sheets::assignment_rows(results, options.dialect()), options, it.output);
  });
}

void add_download(const AssignmentCommand& it) {
  auto& chosen = it.command.make<std::string>();
  it.command.add_option("folder,--output,-o", "FOLDER", chosen, "A new folder (default: the assignment's name)");
  it.command.on_run([&, it] {
    client::Remote server(it.login.as_admin());
    const message::AssignmentResults results = it.results(server);
    const std::string folder = chosen.empty() ? sheets::file_stems_for({results.assignment}).front() : chosen;
    const std::size_t count = tools::download_hand_ins(server, results, folder);
    it.output.as_json(results);
    it.output.as_line(fmt::format("Hand-ins written to {}: {}.", folder, count));
  });
}

void add_finals(const AssignmentCommand& it) {
  auto& chosen = it.command.make<std::optional<std::string>>();
  it.command.add_option("--tournament", "NAME", chosen,
                        "One of the class's, or a name for a new one (default: NAME finals)");
  it.command.on_run([&, it] {
    client::Remote server(it.login.as_admin());
    it.ask<message::Done>(server, request::SeatHandIns{it.which, chosen});
    const std::string name = it.results(server).finals.value();
    it.output.as_line("The hand-ins are being seated. Next:  ttt tournament start " + os::quoted_for_shell(name));
  });
}

void add_delete_assignment(const AssignmentCommand& it) {
  const bool& sure = add_switch(it.command, "--yes", "Confirm it");
  it.command.on_run([&, it] {
    if (!sure) throw std::invalid_argument("this deletes every pupil's code and mark for it, for good. Add --yes");
    it.ask<message::Done>(request::DeleteAssignment{it.which});
    it.output.as_line(fmt::format("Deleted {}.", it.which.assignment));
  });
}

}  // namespace

void add_assignment(cli::Command& ttt) {
  cli::Command& all =
      ttt.add_command("assignment", "Set a class a task, which is handed in, marked and played in a league");
  add_create_assignment({all, "create", "Set a task"});
  add_change_assignment({all, "change", "Give it another text, or another time to be due"});
  add_list_assignments({all, "list", "List the assignments; with your --code, your own marks too"});
  add_assignment_results({all, "results", "Show who has handed in, and their marks"});
  add_show_league({all, "league", "Show the league's table"});
  add_close_or_reopen({all, "close", "Take no more work, even late"}, true);
  add_close_or_reopen({all, "reopen", "Take work again"}, false);
  add_set_mark({all, "set-mark", "Give a member a mark of your own"});
  add_mark_again({all, "mark-again", "Mark every version again"});
  add_export_assignment({all, "export", "Print the marks as CSV"});
  add_download({all, "download", "Write the latest hand-ins to a folder that `ttt grade` takes"});
  add_finals({all, "finals", "Seat the hand-ins in a live tournament"});
  add_delete_assignment({all, "delete", "Delete it, with all the work for it"});
}

}  // namespace ttt::commands
