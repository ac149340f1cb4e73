#include "tools/admin/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iostream>

#include "client/session/name_key.hpp"
#include "client/terminal/standings.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

void TournamentCommands::show(const message::Standings& standings) const {
  if (json_) return print_json(standings);
  say(headline(standings));
  if (options_.cross && standings.standings.size() > limits::cross_table_entrants) {
    throw std::runtime_error(fmt::format("a cross table is kept for up to {} entrants. Export the games instead",
                                         limits::cross_table_entrants));
  }
  if (!standings.standings.empty())
    print(options_.cross ? cross_table(standings.standings) : standings_table(standings.standings));
  if (!standings.pairings.empty() && (standings.status != Status::finished || standings.format == Format::knockout)) {
    say("");
    print(pairings_table(standings));
  }
  std::vector<std::string> away;
  for (const message::Standing& line : standings.standings) {
    if (!line.online && !line.withdrawn && standings.status != Status::finished) away.push_back(line.name);
  }
  if (!away.empty()) say(fmt::format("Not connected: {}", fmt::join(away, ", ")));
  if (!standings.not_joined.empty()) say(fmt::format("Not joined yet: {}", fmt::join(standings.not_joined, ", ")));
  if (standings.removed) say(fmt::format("Removed: {}", fmt::join(*standings.removed, ", ")));
  for (const message::Attempt& attempt : standings.attempts.value_or(std::vector<message::Attempt>())) {
    say(attempt.entered_as ? fmt::format("Someone who typed {} picked the name {}.", attempt.name, *attempt.entered_as)
                           : fmt::format("Someone could not enter as {}.", attempt.name));
  }
}

void TournamentCommands::change(const Request& request) const {
  show(Remote(admin_login(server_)).ask<message::Standings>(request));
}

void TournamentCommands::standings() const {
  show(Remote(viewer_login(server_)).ask<message::Standings>(request::Standings{{options_.name}}));
}

void TournamentCommands::create() const {
  full_terms(terms_);
  request::CreateTournament create{{options_.name},      from_word<Format>(options_.format).value(),
                                   terms_fields(terms_), options_.rounds,
                                   options_.minutes,     options_.break_ms,
                                   options_.pace_ms};
  const auto names = names_given(options_.names);
  if (!names) return;
  if (!options_.names.roster.file.empty()) create.roster = names;
  create.class_name = options_.class_name;
  // A server from before classes would ignore the field, and let anyone in.
  if (create.class_name) Remote(admin_login(server_)).ask<message::Class>(request::Class{{*create.class_name}});
  const auto created = Remote(admin_login(server_)).ask<message::Standings>(create);
  show(created);
  if ((terms_.openings > 0 && !created.terms.openings) || (options_.pace_ms > 0 && !created.pace_ms))
    std::cerr << "This server is too old for --openings and --pace-ms, so the tournament has neither.\n";
  warn_of_unfinished();
  if (json_) return;
  say(options_.class_name ? "Players enter with:  ttt play --code ask"
                          : "Players enter with:  ttt play --tournament " + os::quoted_for_shell(options_.name));
  say("When they are in:    ttt tournament start " + os::quoted_for_shell(options_.name));
}

// A pupil must leave one that is open or running before they can enter another.
void TournamentCommands::warn_of_unfinished() const {
  const auto all = Remote(admin_login(server_)).ask<message::Tournaments>(request::Tournaments{}).tournaments;
  for (const message::TournamentHeading& each : all) {
    if (each.status == Status::finished || each.tournament == trimmed(options_.name)) continue;
    std::cerr << printable(fmt::format("{} is still {}. If it is over: ttt tournament end {}", each.tournament,
                                       word(each.status), os::quoted_for_shell(each.tournament)))
              << '\n';
  }
}

void TournamentCommands::add() const {
  const auto names = names_given(options_.names);
  if (!names) return;
  if (names->empty()) throw std::invalid_argument("give the names to add, or a --roster");
  Remote server(admin_login(server_));
  const auto before = server.ask<message::Standings>(request::Standings{{options_.name}});
  const auto after = server.ask<message::Standings>(request::AddToRoster{{options_.name}, *names});
  show(after);
  if (after.not_joined.size() < before.not_joined.size() + names->size())
    std::cerr
        << "A name that is on the list already was not added again. Give a namesake a suffix, such as \"Bo (2)\".\n";
}

void TournamentCommands::list() const {
  const auto answer = Remote(viewer_login(server_)).ask<message::Tournaments>(request::Tournaments{});
  if (json_) return print_json(answer);
  TextGrid grid{{"Tournament", "Format", "Status", "Round"}};
  for (const auto& each : answer.tournaments) {
    grid.push_back(
        {each.tournament, std::string(word(each.format)), std::string(word(each.status)), std::to_string(each.round)});
  }
  print(grid);
}

void TournamentCommands::who() const {
  const auto answer = Remote(admin_login(server_)).ask<message::People>(request::Who{});
  if (json_) return print_json(answer);
  TextGrid grid{{"Name", "Game", "Tournament"}};
  for (const auto& person : answer.people)
    grid.push_back({person.name, person.game ? std::to_string(*person.game) : "", person.tournament.value_or("")});
  print(grid);
  say(fmt::format("{} connected.", answer.connected));
}

message::Results TournamentCommands::all_results(Remote& server) const {
  auto all = server.ask<message::Results>(request::Results{{options_.name}});
  while (all.next) {
    const auto page = server.ask<message::Results>(request::Results{{options_.name}, all.next});
    all.games.insert(all.games.end(), page.games.begin(), page.games.end());
    all.next = page.next;
  }
  return all;
}

void TournamentCommands::games() const {
  Remote server(viewer_login(server_));
  const message::Results results = all_results(server);
  json_ ? print_json(results) : print(sheets::games_rows(results));
}

void TournamentCommands::export_results() const {
  Remote server(viewer_login(server_));
  const ExportOptions& to = options_.exported;
  if (options_.games) {
    const message::Results results = all_results(server);
    return json_ ? export_json(results, to) : export_csv(sheets::games_rows(results), to);
  }
  const auto table = server.ask<message::Standings>(request::Standings{{options_.name}});
  json_ ? export_json(table, to) : export_csv(sheets::standings_rows(table, to.dialect()), to);
}

// Standings show a class's own spelling, which elsewhere on the server may be a namesake's.
std::optional<std::string> TournamentCommands::tournament_of_subject(Remote& server) const {
  std::vector<std::string> going_on;
  std::vector<std::string> paused;
  for (const auto& each : server.ask<message::Tournaments>(request::Tournaments{}).tournaments) {
    if (each.status == Status::finished) continue;
    const auto rows = server.ask<message::Standings>(request::Standings{{each.tournament}}).standings;
    const auto is_theirs = [&](const message::Standing& line) {
      return !line.withdrawn && name_key(line.name) == name_key(options_.subject);
    };
    if (std::ranges::any_of(rows, is_theirs))
      (each.status == Status::paused ? paused : going_on).push_back(each.tournament);
  }
  const std::vector<std::string>& found = going_on.empty() ? paused : going_on;
  if (found.size() > 1) {
    throw std::invalid_argument(printable(fmt::format("there is a {} in each of {}. Say which with --tournament",
                                                      options_.subject, fmt::join(found, ", "))));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void TournamentCommands::rename() const {
  Remote server(admin_login(server_));
  const auto tournament = options_.name.empty() ? tournament_of_subject(server) : options_.name;
  const auto done = server.ask<message::Done>(request::RenamePlayer{options_.subject, options_.value, tournament});
  json_ ? print_json(done) : say(fmt::format("{} is now {}.", options_.subject, options_.value));
}

void TournamentCommands::reseat() const {
  const auto done = Remote(admin_login(server_)).ask<message::Done>(request::Reseat{options_.subject});
  json_ ? print_json(done)
        : say(fmt::format("For {} minutes, the next person to connect as {} gets that seat.",
                          limits::reseat_time.count(), options_.subject));
}

void TournamentCommands::erase() const {
  Remote server(admin_login(server_));
  const auto played = std::ranges::count_if(all_results(server).games,
                                            [](const message::ResultLine& line) { return line.game && line.result; });
  if (played > 0 && !options_.sure) {
    throw std::invalid_argument(
        printable(fmt::format("{} has finished games ({}), which would be deleted too, and leave the ladder. Add --yes",
                              options_.name, played)));
  }
  const auto done = server.ask<message::Done>(request::DeleteTournament{{options_.name}});
  json_ ? print_json(done) : say(fmt::format("Deleted {}.", options_.name));
}

request::AtGame TournamentCommands::game() const {
  const char* end = options_.subject.data() + options_.subject.size();
  GameId whole = 0;
  int number = 0;
  const char* rest = std::from_chars(options_.subject.data(), end, whole).ptr;
  if (rest == end && whole > 0) return {{options_.name}, whole};
  if (rest != end && *rest == '.' && std::from_chars(rest + 1, end, number).ptr == end && std::in_range<int>(whole)) {
    return {{options_.name}, {}, static_cast<int>(whole), number};
  }
  throw std::invalid_argument(
      "a game is its number, such as 17, or PAIRING.NUMBER, such as 4.2. `ttt tournament games` lists both");
}

}  // namespace ttt::client
