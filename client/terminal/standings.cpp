#include "client/terminal/standings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

std::string text_of(Points points) { return fmt::format("{}", points.value()); }

std::string_view prospect(Next next) {
  switch (next) {
    case Next::start: return "Waiting for the tournament to start.";
    case Next::game: return "Your next game starts in a moment.";
    case Next::round: return "The next round starts when this one is over.";
    case Next::bye: return "You have a bye this round.";
    case Next::opponent: return "Waiting for an opponent to be free.";
    case Next::resume: return "The tournament is paused.";
    case Next::out: return "You are out. Stay for the final standings, or quit.";
    default: return "Waiting for the last games to finish.";
  }
}

}  // namespace

std::string headline(const message::Standings& standings) {
  std::string text = fmt::format("{}: {}", standings.tournament,
                                 standings.format == Format::round_robin ? "round robin" : word(standings.format));
  if (const auto terms = resolve(standings.terms)) text += " (" + describe(*terms) + ')';
  if (standings.pace_ms) text += fmt::format(", at least {} ms between moves", standings.pace_ms->count());
  if (standings.rounds && standings.round > 0)
    text += fmt::format(", round {} of {}", standings.round, *standings.rounds);
  if (standings.ends_in_ms) text += fmt::format(", {} left", phrases::time_left(*standings.ends_in_ms));
  return fmt::format("{}, {}.", text, word(standings.status));
}

TextGrid standings_table(const std::vector<message::Standing>& standings) {
  TextGrid grid{{"Rank", "Name", "Points", "Wins", "Ties", "Losses", "Byes", "Buchholz", "S-B", ""}};
  for (const message::Standing& line : standings) {
    grid.push_back({line.unplaced ? "-" : std::to_string(line.rank), line.name, text_of(line.points),
                    std::to_string(line.wins), std::to_string(line.ties), std::to_string(line.losses),
                    std::to_string(line.byes), text_of(line.buchholz), fmt::format("{}", line.sonneborn_berger),
                    line.withdrawn ? "withdrawn" : line.tiebreak.value_or(""), line.built_in ? "built-in" : ""});
  }
  return grid;
}

TextGrid cross_table(const std::vector<message::Standing>& standings) {
  TextGrid grid{{"", "Name"}};
  for (const message::Standing& line : standings) {
    const std::string number = std::to_string(grid.size());
    grid.front().push_back(number);
    std::vector<std::string> row{number, line.name};
    for (const auto& points : line.cross.value_or(std::vector<std::optional<Points>>()))
      row.push_back(points ? text_of(*points) : ".");
    grid.push_back(std::move(row));
  }
  return grid;
}

TextGrid pairings_table(const message::Standings& standings) {
  TextGrid grid{{"Round", "Pairing", "Score", "Game", ""}};
  for (const message::PairingLine& line : standings.pairings) {
    std::string note = line.finished ? "" : "between games";
    if (line.players.size() < 2) note = "bye";
    if (line.winner && line.players.size() > 1) note = *line.winner + " goes through";
    if (line.waiting_for) {
      const auto player = std::ranges::find(standings.standings, *line.waiting_for, &message::Standing::name);
      note = "waiting for " + *line.waiting_for +
             (player != standings.standings.end() && !player->online ? ", who is not connected" : "");
    }
    grid.push_back({std::to_string(line.round), joined(line.players, " v "),
                    line.score.size() == 2 ? text_of(line.score[0]) + '-' + text_of(line.score[1]) : "",
                    line.game ? std::to_string(*line.game) : "", note});
  }
  return grid;
}

std::string describe(const message::Placing& placing) {
  if (placing.round == 0) return std::string(prospect(placing.next));
  const std::string round = placing.rounds ? fmt::format("Round {} of {}: you", placing.round, *placing.rounds) : "You";
  return fmt::format("{} are ranked {} of {} with {} {}. {}", round, placing.rank, placing.of, text_of(placing.points),
                     placing.points.halves == 2 ? "point" : "points", prospect(placing.next));
}

std::vector<std::string> describe(const message::TournamentOver& over) {
  if (!over.rank) return {"You are no longer in " + over.tournament + '.'};
  std::vector<std::string> lines = lines_of(standings_table(over.standings));
  lines.push_back(over.unplaced ? over.tournament + " is over. It ended before it gave you a place."
                                : fmt::format("{} is over. Your rank: {}.", over.tournament, *over.rank));
  return lines;
}

std::optional<std::string> tournament_to_offer(const std::vector<message::TournamentHeading>& tournaments) {
  const auto found = std::ranges::find_if(tournaments, [](const message::TournamentHeading& each) {
    return each.status == Status::open || each.format == Format::swiss || each.format == Format::arena;
  });
  return found != tournaments.end() ? std::optional(found->tournament) : std::nullopt;
}

}  // namespace ttt::client
