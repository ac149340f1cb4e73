#include "tools/admin/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "client/session/name_key.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/text_grid.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

constexpr std::size_t shown_rating_steps = 20;

void print_members(std::span<const message::Member> members) {
  TextGrid grid{{"Name", "Code", ""}};
  for (const message::Member& member : members)
    grid.push_back({member.shown(), member.code, member.online ? "here" : "", member.bot_online ? "bot here" : ""});
  if (!members.empty()) print(grid);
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

void print_rating(const message::OwnRating& own) {
  say(fmt::format("{} on {}: {} (deviation {}), ranked {} of {}. Games: {}.", own.shown(), label_of(own), own.rating,
                  own.deviation, own.rank, own.of, own.games));
  TextGrid grid{{"Game", "Ended", "Opponent", "Score", "Rating"}};
  for (const message::RatingStep& step :
       std::span(own.history).last(std::min(own.history.size(), shown_rating_steps))) {
    grid.push_back({std::to_string(step.game), phrases::date_and_time(step.ended_at), step.opponent,
                    fmt::format("{}", step.score.value()), std::to_string(step.rating)});
  }
  print(grid);
}

}  // namespace

void ClassCommands::create() const {
  const auto names = names_given(options_.names);
  if (!names) return;
  const auto created = Remote(admin_login(server_)).ask<message::Class>(request::CreateClass{{options_.name}, names});
  if (json_) return print_json(created);
  print_members(created.members);
  say("Print their cards from the server's page, at #/teacher.");
  say("For a lesson:  ttt tournament create NAME --class " + os::quoted_for_shell(options_.name));
}

void ClassCommands::list() const {
  const auto answer = Remote(admin_login(server_)).ask<message::Classes>(request::Classes{});
  if (json_) return print_json(answer);
  TextGrid grid{{"Class", "Members"}};
  for (const message::ClassHeading& each : answer.classes)
    grid.push_back({each.class_name, std::to_string(each.members)});
  print(grid);
}

void ClassCommands::show() const {
  const auto shown = Remote(admin_login(server_)).ask<message::Class>(request::Class{{options_.name}});
  if (json_) return print_json(shown);
  print_members(shown.members);
  say(fmt::format("{}: {} of {} are here.", shown.class_name,
                  std::ranges::count_if(shown.members, &message::Member::online), shown.members.size()));
}

void ClassCommands::add() const {
  const auto names = names_given(options_.names);
  if (!names) return;
  if (names->empty()) throw std::invalid_argument("give the names to add, or a --roster");
  Remote server(admin_login(server_));
  request::AddMembers add{{options_.name}, *names};
  std::size_t count = names->size();
  if (!options_.names.roster.file.empty()) {
    add.only_new = true;
    const auto news = server.ask<message::NewMembers>(request::NewMembers{{options_.name}, *names});
    say_who_is_not_new(*names, news);
    count = news.places.size();
  }
  const auto grown = server.ask<message::Class>(add);
  if (json_) return print_json(grown);
  print_members(std::span(grown.members).last(std::min(count, grown.members.size())));
  say(fmt::format("Added to {}: {}.", grown.class_name, count));
}

void ClassCommands::remove() const {
  const auto left = Remote(admin_login(server_)).ask<message::Class>(request::RemoveMember{member()});
  json_ ? print_json(left) : say(fmt::format("{} is no longer in {}.", options_.player, left.class_name));
}

void ClassCommands::rename() const {
  Remote server(admin_login(server_));
  const request::Class ask_for_class{{options_.name}};
  const message::Member renamed = member_in(server.ask<message::Class>(ask_for_class));
  server.ask<message::Done>(request::RenamePlayer{renamed.name, options_.value});
  json_ ? print_json(server.ask<message::Class>(ask_for_class))
        : say(fmt::format("{} is now {}.", renamed.shown(), options_.value));
}

message::Member ClassCommands::member_in(const message::Class& school_class) const {
  const std::string key = name_key(options_.player);
  const auto found = std::ranges::find_if(school_class.members, [&](const message::Member& each) {
    return name_key(each.name) == key || name_key(each.shown()) == key;
  });
  if (found != school_class.members.end()) return *found;
  throw std::runtime_error(
      printable(fmt::format("{} has no member called {}", school_class.class_name, options_.player)));
}

void ClassCommands::move() const {
  const auto left = Remote(admin_login(server_)).ask<message::Class>(request::MoveMember{member(), options_.value});
  json_ ? print_json(left) : say(fmt::format("{} is now in {}, with the same code.", options_.player, options_.value));
}

void ClassCommands::new_code() const {
  const auto changed = Remote(admin_login(server_)).ask<message::Class>(request::NewCode{member()});
  if (json_) return print_json(changed);
  const message::Member renewed = member_in(changed);
  say(fmt::format("The code of {} is now {}. The old one no longer works.", renewed.shown(), renewed.code));
}

void ClassCommands::erase() const {
  if (!options_.sure)
    throw std::invalid_argument("this ends the class's codes and deletes its ladders for good. Add --yes");
  const auto done = Remote(admin_login(server_)).ask<message::Done>(request::DeleteClass{{options_.name}});
  json_ ? print_json(done) : say(fmt::format("Deleted {}.", options_.name));
}

void ClassCommands::ladder() const {
  full_terms(terms_);
  const auto answer = Remote(viewer_login(server_))
                          .ask<message::Ladder>(request::Ladder{{options_.name}, terms_fields(terms_), options_.bots});
  if (json_) return print_json(answer);
  say(fmt::format("{}: {}.{}", answer.class_name, label_of(answer),
                  answer.ladder.empty() ? " No rated games yet." : ""));
  TextGrid grid{{"Rank", "Name", "Rating", "Deviation", "Games"}};
  for (const message::LadderLine& line : answer.ladder) {
    grid.push_back({std::to_string(line.rank), line.shown(), std::to_string(line.rating),
                    std::to_string(line.deviation), std::to_string(line.games)});
  }
  if (!answer.ladder.empty()) print(grid);
  for (const message::LadderKind& kind : answer.ladders) {
    if (kind != static_cast<const message::LadderKind&>(answer))
      say(fmt::format("There is also a ladder for {}. See --size and --bots.", label_of(kind)));
  }
}

void ClassCommands::rating() const {
  const Login login = viewer_login(server_);
  request::Ratings asked;
  if (!options_.player.empty()) asked.player = options_.player;
  if (!login.code && !asked.player)
    throw std::invalid_argument("give your --code; or, as the teacher, a member's name");
  const auto answer = Remote(login).ask<message::Ratings>(asked);
  if (json_) return print_json(answer);
  if (answer.ratings.empty()) say(fmt::format("{} has no rated games in {} yet.", answer.player, answer.class_name));
  for (const message::OwnRating& own : answer.ratings) print_rating(own);
}

void ClassCommands::export_term() const {
  const auto report = Remote(admin_login(server_)).ask<message::ClassReport>(request::ClassReport{{options_.name}});
  json_ ? export_json(report, options_.exported) : export_csv(sheets::report_rows(report), options_.exported);
}

}  // namespace ttt::client
