// `ttt class`, and the commands under it.
#include "apps/ttt/flags/terms_flags.hpp"
#include "apps/ttt/tools/admin_flags.hpp"
#include "apps/ttt/tools/commands.hpp"
#include "tools/admin/classes.hpp"

namespace ttt::commands {
namespace {

using tools::ClassAdmin;

/// A command whose first argument names a class.
struct ClassCommand : AdminCommand {
  ClassCommand(cli::Command& parent, const char* verb, const char* help)
      : AdminCommand(add_admin_command(parent, verb, help)), name(command.add_argument("class", "The class's name")) {}

  ClassAdmin as_admin() const { return {login.as_admin(), output}; }

  const std::string& name;
};

/// A command whose second argument names one of the class's members.
struct MemberCommand : ClassCommand {
  using ClassCommand::ClassCommand;
  request::AtMember member() const { return {{name}, player}; }

  const std::string& player = command.add_argument("player", "The member's name");
};

const tools::NamesOptions& add_names_flags(cli::Command& command) {
  auto& options = command.make<tools::NamesOptions>();
  command.add_list("names", "TEXT", options.typed, "The members' names");
  add_roster_flags(command, options.roster, "Take the names from this class list");
  return options;
}

void add_create_class(const ClassCommand& it) {
  const tools::NamesOptions& options = add_names_flags(it.command);
  it.command.on_run([&, it] {
    if (const auto names = names_given(options)) it.as_admin().create(it.name, *names);
  });
}

void add_new_members(const ClassCommand& it) {
  const tools::NamesOptions& options = add_names_flags(it.command);
  it.command.on_run([&, it] {
    const bool only_new = !options.roster.file.empty();
    if (const auto names = names_to_add(options)) it.as_admin().add(it.name, *names, only_new);
  });
}

void add_rename_member(const MemberCommand& it) {
  const std::string& new_name = it.command.add_argument("new-name", "The new name");
  it.command.on_run([&, it] { it.as_admin().rename(it.member(), new_name); });
}

void add_move_member(const MemberCommand& it) {
  const std::string& other_class = it.command.add_argument("to", "The other class");
  it.command.on_run([&, it] { it.as_admin().move(it.member(), other_class); });
}

void add_ladder(const ClassCommand& it) {
  auto& terms = it.command.make<TermsFlags>();
  terms.add_board_to(it.command);
  const bool& bots = add_switch(it.command, "--bots", "Of the members' bots");
  it.command.on_run([&, it] {
    terms.resolved();  // Wrong terms are reported by their flags, which the server does not know.
    ClassAdmin(it.login.as_viewer(), it.output).ladder({{it.name}, terms.fields(), bots});
  });
}

void add_rating(const AdminCommand& it) {
  auto& asked = it.command.make<request::Ratings>();
  it.command.add_option("player", "TEXT", asked.player, "For the teacher: a member's name");
  it.command.on_run([&, it] {
    if (it.login.code.empty() && !asked.player)
      throw std::invalid_argument("give your --code; or, as the teacher, a member's name");
    ClassAdmin(it.login.as_viewer(), it.output).ratings(asked);
  });
}

void add_export_class(const ClassCommand& it) {
  const tools::ExportOptions& options = add_export_flags(it.command);
  it.command.on_run([&, it] { it.as_admin().export_term(it.name, options); });
}

void add_delete_class(const ClassCommand& it) {
  const bool& sure = add_switch(it.command, "--yes", "Confirm it");
  it.command.on_run([&, it] {
    if (!sure) throw std::invalid_argument("this ends the class's codes and deletes its ladders for good. Add --yes");
    it.as_admin().erase(it.name);
  });
}

}  // namespace

void add_class(cli::Command& ttt) {
  cli::Command& all = ttt.add_command("class", "Keep a class for a term, with a ladder");
  add_create_class({all, "create", "Make a class, and give each member a code"});
  add_new_members({all, "add", "Add members"});
  const ClassCommand show(all, "show", "Show the members, their codes, and who is here");
  show.command.on_run([show] { show.as_admin().show(show.name); });
  const MemberCommand remove(all, "remove", "Take a member out, and end their code");
  remove.command.on_run([remove] { remove.as_admin().remove(remove.member()); });
  const MemberCommand renew(all, "new-code", "Give a member a new code, and sign out whoever has the old one");
  renew.command.on_run([renew] { renew.as_admin().new_code(renew.member()); });
  add_rename_member({all, "rename", "Give a member another name"});
  add_move_member({all, "move", "Move a member to another class"});
  add_ladder({all, "ladder", "Show the ratings on one board"});
  add_rating(add_admin_command(all, "rating", "Show your ratings and latest games, with your --code"));
  add_export_class({all, "export", "Print each pupil's ratings, games and places as CSV"});
  const AdminCommand list = add_admin_command(all, "list", "List the classes");
  list.command.on_run([list] { ClassAdmin(list.login.as_admin(), list.output).list(); });
  add_delete_class({all, "delete", "Delete a class, with its codes and ladders"});
}

}  // namespace ttt::commands
