#include "tools/admin/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "client/session/name_key.hpp"
#include "client/terminal/phrases.hpp"
#include "common/os/shell.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t shown_rating_steps = 20;

void print_members(std::span<const message::Member> members, const client::Output& output) {
  client::TextGrid grid{{"Name", "Code", ""}};
  for (const message::Member& member : members)
    grid.push_back({member.shown(), member.code, member.online ? "here" : "", member.bot_online ? "bot here" : ""});
  if (!members.empty()) output.as_table(grid);
}

void say_who_is_not_new(const std::vector<std::string>& names, const message::NewMembers& news) {
  std::vector<std::string> known;
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (!std::ranges::binary_search(news.places, static_cast<int>(place))) known.push_back(names[place]);
  }
  if (!known.empty()) std::cerr << printable(fmt::format("Members already: {}", fmt::join(known, "; "))) << '\n';
}

std::string label_of(const message::LadderKind& kind) {
  return sheets::board_label(kind.rules) + (kind.bots ? ", bots" : "");
}

void print_rating(const message::OwnRating& own, const client::Output& output) {
  output.as_line(fmt::format("{} on {}: {} (deviation {}), ranked {} of {}. Games: {}.", own.shown(), label_of(own),
                             own.rating, own.deviation, own.rank, own.of, own.games));
  client::TextGrid grid{{"Game", "Ended", "Opponent", "Score", "Rating"}};
  for (const message::RatingStep& step :
       std::span(own.history).last(std::min(own.history.size(), shown_rating_steps))) {
    grid.push_back({std::to_string(step.game), client::phrases::date_and_time(step.ended_at), step.opponent,
                    fmt::format("{}", step.score.value()), std::to_string(step.rating)});
  }
  output.as_table(grid);
}

/// Throws if the class has no member of that name.
message::Member member_in(const message::Class& school_class, const std::string& name) {
  for (const message::Member& member : school_class.members) {
    if (client::name_key(member.name) == client::name_key(name) ||
        client::name_key(member.shown()) == client::name_key(name))
      return member;
  }
  throw std::runtime_error(printable(fmt::format("{} has no member called {}", school_class.class_name, name)));
}

}  // namespace

void ClassAdmin::create(const std::string& name, const std::vector<std::string>& members) {
  const auto created = server_.ask<message::Class>(request::CreateClass{{name}, members});
  output_.as_json(created);
  print_members(created.members, output_);
  output_.as_line("Print their cards from the server's page, at #/teacher.");
  output_.as_line("For a lesson:  ttt tournament create NAME --class " + os::quoted_for_shell(name));
}

void ClassAdmin::list() {
  const auto answer = server_.ask<message::Classes>(request::Classes{});
  output_.as_json(answer);
  client::TextGrid grid{{"Class", "Members"}};
  for (const message::ClassHeading& each : answer.classes)
    grid.push_back({each.class_name, std::to_string(each.members)});
  output_.as_table(grid);
}

void ClassAdmin::show(const std::string& name) {
  const auto shown = server_.ask<message::Class>(request::Class{{name}});
  output_.as_json(shown);
  print_members(shown.members, output_);
  output_.as_line(fmt::format("{}: {} of {} are here.", shown.class_name,
                              std::ranges::count_if(shown.members, &message::Member::online), shown.members.size()));
}

void ClassAdmin::add(const std::string& name, const std::vector<std::string>& members, bool only_new) {
  request::AddMembers add{{name}, members};
  std::size_t count = members.size();
  if (only_new) {
    add.only_new = true;
    const auto news = server_.ask<message::NewMembers>(request::NewMembers{{name}, members});
    say_who_is_not_new(members, news);
    count = news.places.size();
  }
  const auto grown = server_.ask<message::Class>(add);
  output_.as_json(grown);
  print_members(std::span(grown.members).last(std::min(count, grown.members.size())), output_);
  output_.as_line(fmt::format("Added to {}: {}.", grown.class_name, count));
}

void ClassAdmin::remove(const request::AtMember& member) {
  const auto left = server_.ask<message::Class>(request::RemoveMember{member});
  output_.as_json(left);
  output_.as_line(fmt::format("{} is no longer in {}.", member.player, left.class_name));
}

void ClassAdmin::rename(const request::AtMember& member, const std::string& new_name) {
  const request::Class ask_for_class{{member.class_name}};
  const message::Member renamed = member_in(server_.ask<message::Class>(ask_for_class), member.player);
  server_.ask<message::Done>(request::RenamePlayer{renamed.name, new_name});
  output_.as_json(server_.ask<message::Class>(ask_for_class));
  output_.as_line(fmt::format("{} is now {}.", renamed.shown(), new_name));
}

void ClassAdmin::move(const request::AtMember& member, const std::string& other_class) {
  output_.as_json(server_.ask<message::Class>(request::MoveMember{member, other_class}));
  output_.as_line(fmt::format("{} is now in {}, with the same code.", member.player, other_class));
}

void ClassAdmin::new_code(const request::AtMember& member) {
  const auto changed = server_.ask<message::Class>(request::NewCode{member});
  output_.as_json(changed);
  const message::Member renewed = member_in(changed, member.player);
  output_.as_line(fmt::format("The code of {} is now {}. The old one no longer works.", renewed.shown(), renewed.code));
}

void ClassAdmin::erase(const std::string& name) {
  output_.as_json(server_.ask<message::Done>(request::DeleteClass{{name}}));
  output_.as_line(fmt::format("Deleted {}.", name));
}

void ClassAdmin::ladder(const request::Ladder& request) {
  const auto answer = server_.ask<message::Ladder>(request);
  output_.as_json(answer);
  output_.as_line(fmt::format("{}: {}.{}", answer.class_name, label_of(answer),
                              answer.ladder.empty() ? " No rated games yet." : ""));
  client::TextGrid grid{{"Rank", "Name", "Rating", "Deviation", "Games"}};
  for (const message::LadderLine& line : answer.ladder) {
    grid.push_back({std::to_string(line.rank), line.shown(), std::to_string(line.rating),
                    std::to_string(line.deviation), std::to_string(line.games)});
  }
  if (!answer.ladder.empty()) output_.as_table(grid);
  for (const message::LadderKind& kind : answer.ladders) {
    if (kind != static_cast<const message::LadderKind&>(answer))
      output_.as_line(fmt::format("There is also a ladder for {}. See --size and --bots.", label_of(kind)));
  }
}

void ClassAdmin::ratings(const request::Ratings& request) {
  const auto answer = server_.ask<message::Ratings>(request);
  output_.as_json(answer);
  if (answer.ratings.empty())
    output_.as_line(fmt::format("{} has no rated games in {} yet.", answer.player, answer.class_name));
  for (const message::OwnRating& own : answer.ratings) print_rating(own, output_);
}

void ClassAdmin::export_term(const std::string& name, const ExportOptions& options) {
  const auto report = server_.ask<message::ClassReport>(request::ClassReport{{name}});
  export_report(report, sheets::report_rows(report), options, output_);
}

}  // namespace ttt::tools
