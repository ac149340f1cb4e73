#include "server/assignments/league.hpp"

#include <algorithm>

#include "server/records/lookup.hpp"

namespace ttt::server {

std::vector<LeagueEntrant> League::set_hand_ins(const std::set<HandInId>& hand_ins) {
  std::set<LeagueEntrant> entrants = hand_ins;
  for (const Level level : league_landmarks) {
    if (!hand_ins.empty()) entrants.insert(entrant_for(level));
  }
  std::vector<LeagueEntrant> gone;
  for (const auto& [entrant, line] : lines_) {
    if (!entrants.contains(entrant)) gone.push_back(entrant);
  }
  for (const LeagueEntrant entrant : gone) {
    for (const auto& [other, line] : lines_) {
      if (const auto result = results_.extract(pair_of(entrant, other))) count(result.key(), result.mapped(), -1);
    }
    lines_.erase(entrant);
  }
  for (const LeagueEntrant entrant : entrants) lines_[entrant].entrant = entrant;
  return gone;
}

bool League::awaits(LeaguePair pair) const {
  return pair.first < pair.second && has(pair.first) && has(pair.second) && !results_.contains(pair);
}

void League::add_result(LeaguePair pair, const ResultCounts& firsts) {
  results_.emplace(pair, firsts);
  count(pair, firsts, 1);
}

void League::count(LeaguePair pair, const ResultCounts& firsts, int sign) {
  const auto add = [sign](Line& line, int wins, int ties, int losses) {
    line.wins += sign * wins;
    line.ties += sign * ties;
    line.losses += sign * losses;
    line.pairings += sign;
  };
  add(lines_.at(pair.first), firsts.wins, firsts.ties, firsts.losses);
  add(lines_.at(pair.second), firsts.losses, firsts.ties, firsts.wins);
}

std::vector<League::Line> League::lines() const {
  std::vector<Line> all;
  for (const auto& [entrant, line] : lines_) all.push_back(line);
  return all;
}

std::optional<LeaguePair> League::next_pair(const std::function<bool(LeaguePair)>& may_play) const {
  if (pairings_left() == 0) return std::nullopt;
  std::vector<Line> unfinished = lines();
  std::erase_if(unfinished, [&](const Line& line) { return !has_games_left(line.entrant); });
  std::ranges::stable_sort(unfinished, {}, &Line::pairings);
  for (auto one = unfinished.begin(); one != unfinished.end(); ++one) {
    for (auto other = one + 1; other != unfinished.end(); ++other) {
      const LeaguePair pair = pair_of(one->entrant, other->entrant);
      if (!results_.contains(pair) && may_play(pair)) return pair;
    }
  }
  return std::nullopt;
}

std::vector<League::Line> League::table() const {
  std::vector<Line> table = lines();
  std::ranges::stable_sort(table, std::greater(), [](const Line& line) {
    return std::tuple(line.games() > 0, line.score(), line.entrant > 0);
  });
  int pupils = 0;
  const Line* above = nullptr;
  for (Line& line : table) {
    if (level_of(line.entrant) || line.games() == 0) continue;
    ++pupils;
    line.rank = above != nullptr && above->score() == line.score() ? above->rank : pupils;
    above = &line;
  }
  return table;
}

std::vector<LeagueEntrant> League::who_beat(LeagueEntrant entrant) const {
  std::vector<LeagueEntrant> winners;
  for (const auto& [other, line] : lines_) {
    const ResultCounts* firsts = find_in(results_, pair_of(entrant, other));
    if (firsts != nullptr && (entrant < other ? firsts->losses : firsts->wins) > 0) winners.push_back(other);
  }
  return winners;
}

}  // namespace ttt::server
