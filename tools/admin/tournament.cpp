#include "tools/admin/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/session/name_key.hpp"
#include "client/terminal/standings.hpp"
#include "common/os/shell.hpp"

namespace ttt::tools {

void TournamentAdmin::show(const message::Standings& standings, bool cross) const {
  output_.as_json(standings);
  if (output_.json) return;
  client::say(client::headline(standings));
  if (cross && standings.standings.size() > limits::cross_table_entrants) {
    throw std::runtime_error(fmt::format("a cross table is kept for up to {} entrants. Export the games instead",
                                         limits::cross_table_entrants));
  }
  if (!standings.standings.empty())
    client::print(cross ? client::cross_table(standings.standings) : client::standings_table(standings.standings));
  if (!standings.pairings.empty() && (standings.status != Status::finished || standings.format == Format::knockout)) {
    client::say("");
    client::print(client::pairings_table(standings));
  }
  std::vector<std::string> away;
  for (const message::Standing& line : standings.standings) {
    if (!line.online && !line.withdrawn && standings.status != Status::finished) away.push_back(line.name);
  }
  if (!away.empty()) client::say(fmt::format("Not connected: {}", fmt::join(away, ", ")));
  if (!standings.not_joined.empty())
    client::say(fmt::format("Not joined yet: {}", fmt::join(standings.not_joined, ", ")));
  if (standings.removed) client::say(fmt::format("Removed: {}", fmt::join(*standings.removed, ", ")));
  for (const message::Attempt& attempt : standings.attempts.value_or(std::vector<message::Attempt>())) {
    client::say(attempt.entered_as
                    ? fmt::format("Someone who typed {} picked the name {}.", attempt.name, *attempt.entered_as)
                    : fmt::format("Someone could not enter as {}.", attempt.name));
  }
}

void TournamentAdmin::change(const Request& request) { show(server_.ask<message::Standings>(request)); }

void TournamentAdmin::standings(const std::string& name, bool cross) {
  show(server_.ask<message::Standings>(request::Standings{{name}}), cross);
}

void TournamentAdmin::create(const request::CreateTournament& request) {
  change(request);
  warn_of_unfinished(trimmed(request.tournament));
  const std::string name = os::quoted_for_shell(request.tournament);
  output_.as_line("Players enter with:  ttt play " + (request.class_name ? "--code ask" : "--tournament " + name));
  output_.as_line("When they are in:    ttt tournament start " + name);
}

// A pupil must leave a tournament that is open or running before they can enter another.
void TournamentAdmin::warn_of_unfinished(std::string_view created) {
  for (const auto& each : server_.ask<message::Tournaments>(request::Tournaments{}).tournaments) {
    if (each.status == Status::finished || each.tournament == created) continue;
    client::warn(fmt::format("{} is still {}. If it is over: ttt tournament end {}", each.tournament, word(each.status),
                             os::quoted_for_shell(each.tournament)));
  }
}

void TournamentAdmin::add(const std::string& name, const std::vector<std::string>& names) {
  const auto before = server_.ask<message::Standings>(request::Standings{{name}});
  const auto after = server_.ask<message::Standings>(request::AddToRoster{{name}, names});
  show(after);
  if (after.not_joined.size() < before.not_joined.size() + names.size())
    client::warn(
        "A name that is on the list already was not added again. Give a namesake a suffix, such as \"Bo (2)\".");
}

void TournamentAdmin::list() {
  const auto answer = server_.ask<message::Tournaments>(request::Tournaments{});
  output_.as_json(answer);
  client::TextGrid grid{{"Tournament", "Format", "Status", "Round"}};
  for (const auto& each : answer.tournaments) {
    grid.push_back(
        {each.tournament, std::string(word(each.format)), std::string(word(each.status)), std::to_string(each.round)});
  }
  output_.as_table(grid);
}

void TournamentAdmin::who() {
  const auto answer = server_.ask<message::People>(request::Who{});
  output_.as_json(answer);
  client::TextGrid grid{{"Name", "Game", "Tournament"}};
  for (const auto& person : answer.people)
    grid.push_back({person.name, person.game ? std::to_string(*person.game) : "", person.tournament.value_or("")});
  output_.as_table(grid);
  output_.as_line(fmt::format("{} connected.", answer.connected));
}

message::Results TournamentAdmin::all_results(const std::string& name) {
  auto all = server_.ask<message::Results>(request::Results{{name}});
  while (all.next) {
    const auto page = server_.ask<message::Results>(request::Results{{name}, all.next});
    all.games.insert(all.games.end(), page.games.begin(), page.games.end());
    all.next = page.next;
  }
  return all;
}

void TournamentAdmin::games(const std::string& name) {
  const message::Results results = all_results(name);
  output_.as_json(results);
  output_.as_table(sheets::games_rows(results));
}

void TournamentAdmin::export_results(const std::string& name, bool of_games, const ExportOptions& options) {
  if (of_games) {
    const message::Results results = all_results(name);
    export_report(results, sheets::games_rows(results), options, output_);
  } else {
    const auto table = server_.ask<message::Standings>(request::Standings{{name}});
    export_report(table, sheets::standings_rows(table, options.dialect()), options, output_);
  }
}

// The standings show a name as its class spells it. Elsewhere on the server, that may be someone else's name, so the
// server is told which tournament is meant. A paused tournament counts only if no other has the name.
std::optional<std::string> TournamentAdmin::tournament_of(const std::string& player) {
  std::vector<std::string> active;
  std::vector<std::string> paused;
  for (const auto& each : server_.ask<message::Tournaments>(request::Tournaments{}).tournaments) {
    if (each.status == Status::finished) continue;
    const auto rows = server_.ask<message::Standings>(request::Standings{{each.tournament}}).standings;
    const auto is_theirs = [&](const message::Standing& line) {
      return !line.withdrawn && client::name_key(line.name) == client::name_key(player);
    };
    std::vector<std::string>& kind = each.status == Status::paused ? paused : active;
    if (std::ranges::any_of(rows, is_theirs)) kind.push_back(each.tournament);
  }
  const std::vector<std::string>& found = active.empty() ? paused : active;
  if (found.size() > 1) {
    throw std::invalid_argument(printable(
        fmt::format("there is a {} in each of {}. Say which with --tournament", player, fmt::join(found, ", "))));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void TournamentAdmin::rename(const std::string& player, const std::string& new_name, const std::string& tournament) {
  const auto theirs = tournament.empty() ? tournament_of(player) : tournament;
  output_.as_json(server_.ask<message::Done>(request::RenamePlayer{player, new_name, theirs}));
  output_.as_line(fmt::format("{} is now {}.", player, new_name));
}

void TournamentAdmin::reseat(const std::string& player) {
  output_.as_json(server_.ask<message::Done>(request::Reseat{player}));
  output_.as_line(fmt::format("For {} minutes, the next person to connect as {} gets that seat.",
                              limits::reseat_time.count(), player));
}

void TournamentAdmin::erase(const std::string& name, bool sure) {
  const auto played = std::ranges::count_if(all_results(name).games,
                                            [](const message::ResultLine& line) { return line.game && line.result; });
  if (played > 0 && !sure) {
    throw std::invalid_argument(printable(fmt::format(
        "{} has finished games ({}), which would be deleted too, and leave the ladder. Add --yes", name, played)));
  }
  output_.as_json(server_.ask<message::Done>(request::DeleteTournament{{name}}));
  output_.as_line(fmt::format("Deleted {}.", name));
}

}  // namespace ttt::tools
