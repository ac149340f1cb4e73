// `ttt class`, and the commands under it.
#include <algorithm>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "apps/ttt/tools/admin_flags.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/names.hpp"

namespace ttt::commands {
namespace {

/// A command whose first argument names a class.
struct ClassCommand : AdminCommand {
  using AdminCommand::AdminCommand;
  const std::string& name = command.add_argument("class", "The class's name");
};

/// A command whose second argument names one of the class's members.
struct MemberCommand : ClassCommand {
  using ClassCommand::ClassCommand;
  request::AtMember member() const { return {{name}, player}; }

  const std::string& player = command.add_argument("player", "The member's name");
};

const NamesFlags& add_names_flags(cli::Command& command) {
  auto& flags = command.make<NamesFlags>();
  command.add_list("names", "TEXT", flags.typed, "The members' names");
  flags.add_roster_to(command, "Take the names from this class list");
  return flags;
}

/// Throws if the class has no member of that name.
message::Member member_in(const message::Class& school_class, const std::string& name) {
  for (const message::Member& member : school_class.members) {
    if (name_key(member.name) == name_key(name) || name_key(member.shown()) == name_key(name)) return member;
  }
  throw std::runtime_error(printable(fmt::format("{} has no member called {}", school_class.class_name, name)));
}

/// Returns how many of the names are new to the class, and says which are not.
std::size_t count_new_members(client::Remote& server, const std::string& class_name,
                              const std::vector<std::string>& names) {
  const auto news = server.ask<message::NewMembers>(request::NewMembers{{class_name}, names});
  std::vector<std::string> known;
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (!std::ranges::binary_search(news.places, static_cast<int>(place))) known.push_back(names[place]);
  }
  if (!known.empty()) client::warn(fmt::format("Members already: {}", fmt::join(known, "; ")));
  return news.places.size();
}

void add_create_class(const ClassCommand& it) {
  const NamesFlags& flags = add_names_flags(it.command);
  it.command.on_run([&, it] {
    const auto names = flags.given();
    if (!names) return;
    tools::print_members(it.ask<message::Class>(request::CreateClass{{it.name}, names}).members, it.output);
    it.output.as_line("Print their cards from the server's page, at #/teacher.");
    it.output.as_line("For a lesson:  ttt tournament create NAME --class " + os::quoted_for_shell(it.name));
  });
}

void add_new_members(const ClassCommand& it) {
  const NamesFlags& flags = add_names_flags(it.command);
  it.command.on_run([&, it] {
    const auto names = flags.at_least_one();
    if (!names) return;
    client::Remote server(it.login.as_admin());
    request::AddMembers add{{it.name}, *names};
    // A class list may name those who are members already, and they are not added again as namesakes.
    if (!flags.roster.file.empty()) add.only_new = true;
    const std::size_t count = add.only_new ? count_new_members(server, it.name, *names) : names->size();
    const auto grown = it.ask<message::Class>(server, add);
    tools::print_members(std::span(grown.members).last(std::min(count, grown.members.size())), it.output);
    it.output.as_line(fmt::format("Added to {}: {}.", grown.class_name, count));
  });
}

void add_show_class(const ClassCommand& it) {
  it.command.on_run([it] {
    const auto shown = it.ask<message::Class>(request::Class{{it.name}});
    tools::print_members(shown.members, it.output);
    it.output.as_line(fmt::format("{}: {} of {} are here.", shown.class_name,
                                  std::ranges::count_if(shown.members, &message::Member::online),
                                  shown.members.size()));
  });
}

void add_remove_member(const MemberCommand& it) {
  it.command.on_run([it] {
    const auto left = it.ask<message::Class>(request::RemoveMember{it.member()});
    it.output.as_line(fmt::format("{} is no longer in {}.", it.player, left.class_name));
  });
}

void add_new_code(const MemberCommand& it) {
  it.command.on_run([it] {
    const message::Member member = member_in(it.ask<message::Class>(request::NewCode{it.member()}), it.player);
    it.output.as_line(
        fmt::format("The code of {} is now {}. The old one no longer works.", member.shown(), member.code));
  });
}

void add_rename_member(const MemberCommand& it) {
  const std::string& new_name = it.command.add_argument("new-name", "The new name");
  it.command.on_run([&, it] {
    client::Remote server(it.login.as_admin());
    const message::Member renamed = member_in(server.ask<message::Class>(request::Class{{it.name}}), it.player);
    server.ask<message::Done>(request::RenamePlayer{renamed.name, new_name});
    it.ask<message::Class>(server, request::Class{{it.name}});
    it.output.as_line(fmt::format("{} is now {}.", renamed.shown(), new_name));
  });
}

void add_move_member(const MemberCommand& it) {
  const std::string& other_class = it.command.add_argument("to", "The other class");
  it.command.on_run([&, it] {
    it.ask<message::Class>(request::MoveMember{it.member(), other_class});
    it.output.as_line(fmt::format("{} is now in {}, with the same code.", it.player, other_class));
  });
}

void add_ladder(const ClassCommand& it) {
  auto& terms = it.command.make<TermsFlags>();
  terms.add_board_to(it.command);
  const bool& bots = add_switch(it.command, "--bots", "Of the members' bots");
  it.command.on_run([&, it] {
    terms.resolved();  // Wrong terms are reported by their flags, which the server does not know.
    client::Remote server(it.login.as_viewer());
    tools::print_ladder(it.ask<message::Ladder>(server, request::Ladder{{it.name}, terms.fields(), bots}), it.output);
  });
}

void add_rating(const AdminCommand& it) {
  auto& asked = it.command.make<request::Ratings>();
  it.command.add_option("player", "TEXT", asked.player, "For the teacher: a member's name");
  it.command.on_run([&, it] {
    if (it.login.code.empty() && !asked.player)
      throw std::invalid_argument("give your --code; or, as the teacher, a member's name");
    client::Remote server(it.login.as_viewer());
    const auto answer = it.ask<message::Ratings>(server, asked);
    if (answer.ratings.empty())
      it.output.as_line(fmt::format("{} has no rated games in {} yet.", answer.player, answer.class_name));
    for (const message::OwnRating& own : answer.ratings) tools::print_rating(own, it.output);
  });
}

void add_export_class(const ClassCommand& it) {
  const tools::ExportOptions& options = add_export_flags(it.command);
  it.command.on_run([&, it] {
    const auto report = client::Remote(it.login.as_admin()).ask<message::ClassReport>(request::ClassReport{{it.name}});
    export_report(report, sheets::report_rows(report), options, it.output);
  });
}

void add_list_classes(const AdminCommand& it) {
  it.command.on_run([it] {
    client::TextGrid grid{{"Class", "Members"}};
    for (const message::ClassHeading& each : it.ask<message::Classes>(request::Classes{}).classes)
      grid.push_back({each.class_name, std::to_string(each.members)});
    it.output.as_table(grid);
  });
}

void add_delete_class(const ClassCommand& it) {
  const bool& sure = add_switch(it.command, "--yes", "Confirm it");
  it.command.on_run([&, it] {
    if (!sure)
      throw std::invalid_argument(
          "this ends the class's codes, and deletes its ladders, assignments and code for good. Add --yes");
    it.ask<message::Done>(request::DeleteClass{{it.name}});
    it.output.as_line(fmt::format("Deleted {}.", it.name));
  });
}

}  // namespace

void add_class(cli::Command& ttt) {
  cli::Command& all = ttt.add_command("class", "Keep a class for a term, with a ladder");
  add_create_class({all, "create", "Make a class, and give each member a code"});
  add_new_members({all, "add", "Add members"});
  add_show_class({all, "show", "Show the members, their codes, and who is here"});
  add_remove_member({all, "remove", "Take a member out, and end their code"});
  add_new_code({all, "new-code", "Give a member a new code, and sign out whoever has the old one"});
  add_rename_member({all, "rename", "Give a member another name"});
  add_move_member({all, "move", "Move a member to another class"});
  add_ladder({all, "ladder", "Show the ratings on one board"});
  add_rating({all, "rating", "Show your ratings and latest games, with your --code"});
  add_export_class({all, "export", "Print each pupil's ratings, games, places and marks as CSV"});
  add_list_classes({all, "list", "List the classes"});
  add_delete_class({all, "delete", "Delete a class, with its codes, ladders and assignments"});
}

}  // namespace ttt::commands
