#include "server/games/totals.hpp"

#include <algorithm>
#include <map>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

/// Orders the levels by their strength on a board. A named level comes just below the one that is offered as harder.
int strength_of(Level level, const Rules& rules) {
  if (level == Level::hard) return (2 * highest_level_number) + 1;
  if (number_of(level) > 0) return 2 * number_of(level);
  return (2 * number_of(harder_than(level, rules).value())) - 1;
}

std::vector<message::OpponentLine> by_opponent(const std::vector<Meetings>& all) {
  std::map<PlayerId, message::OpponentLine> lines;
  for (const Meetings& meetings : all) {
    const auto [wins, ties, losses] = meetings.counts;
    if (wins + ties + losses == 0) continue;
    message::OpponentLine& line = lines[meetings.opponent];
    line = {.name = meetings.opponents_name,
            .built_in = meetings.level,
            .wins = line.wins + wins,
            .ties = line.ties + ties,
            .losses = line.losses + losses,
            .last_played_at = std::max(line.last_played_at, meetings.last_started_at)};
  }
  std::vector<message::OpponentLine> latest;
  latest.reserve(lines.size());
  for (auto& [opponent, line] : lines) latest.push_back(std::move(line));
  std::ranges::stable_sort(latest, std::greater(), &message::OpponentLine::last_played_at);
  latest.resize(std::min(latest.size(), limits::listed_opponents));
  return latest;
}

// A win from a position that the player chose says nothing about the level.
std::vector<message::LevelBeaten> levels_beaten(const std::vector<Meetings>& all) {
  std::map<Rules, Level> highest;
  for (const Meetings& meetings : all) {
    if (!meetings.level || meetings.counts.wins == 0 || meetings.chosen_opening) continue;
    Level& level = highest.try_emplace(meetings.rules, *meetings.level).first->second;
    if (strength_of(*meetings.level, meetings.rules) > strength_of(level, meetings.rules)) level = *meetings.level;
  }
  std::vector<message::LevelBeaten> lines;
  for (const auto& [rules, level] : highest) {
    if (lines.size() < limits::listed_levels_beaten) lines.push_back({rules, level});
  }
  return lines;
}

/// When its last move was made.
UnixMillis last_played_at(const GameRecord& record) {
  UnixMillis at = record.header.started_at;
  for (const Move& move : record.moves) at += move.took.count();
  return at;
}

}  // namespace

// It goes back through the player's games, a few at a time, until it is a whole break before the two last met.
message::RunningScore running_score(Archive& archive, const ScoreQuery& query, UnixMillis now) {
  constexpr std::size_t page = 20;
  message::RunningScore score;
  GameQuery games{.player = query.player,
                  .with_private = query.viewer.player == query.player,
                  .limit = page,
                  .viewer = query.viewer};
  UnixMillis met_at = now;
  for (std::size_t read = 0; read < limits::running_score_games; read += page) {
    const std::vector<GameRecord> records = archive.games(games);
    for (const GameRecord& record : records) {
      const GameHeader& game = record.header;
      if (record.ending && Millis(met_at - last_played_at(record)) > limits::running_score_break) return score;
      const Mark mark = game.players.nought == query.player ? NOUGHT : CROSS;
      if (game.players[other(mark)] != query.opponent || game.setup.tournament != 0) continue;
      met_at = game.started_at;
      const Result result = record.ending ? record.ending->outcome.result : Result::aborted;
      if (result == win_for(mark)) ++score.wins;
      if (result == Result::tie) ++score.ties;
      if (result == win_for(other(mark))) ++score.losses;
    }
    if (records.size() < page) break;
    games.before = records.back().header.id;
  }
  return score;
}

Checked<message::Totals> totals_of(Archive& archive, const ScoreQuery& query) {
  if (query.player == 0) return message::Totals{};
  const PlayerRecord player = archive.player(query.player);
  if (!query.viewer.is(player.id) && !query.viewer.may_see_class(player.class_id)) return not_for_outsiders("score");
  // It may have a million games, each against someone else.
  if (player.bot) return field_error(ErrorCause::wrong_value, "player", "is a built-in player, which has no totals");

  const std::vector<Meetings> all = archive.meetings(query);
  ResultCounts sum;
  for (const Meetings& meetings : all) sum += meetings.counts;
  return message::Totals{.wins = sum.wins,
                         .ties = sum.ties,
                         .losses = sum.losses,
                         .opponents = by_opponent(all),
                         .levels_beaten = levels_beaten(all)};
}

}  // namespace ttt::server
