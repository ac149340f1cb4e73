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

}  // namespace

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
