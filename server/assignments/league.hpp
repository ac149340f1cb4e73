// The league of one assignment, in which every entrant plays every other once. It does no storing.
#pragma once

#include <functional>
#include <set>

#include "server/records/coursework.hpp"

namespace ttt::server {

/// They stand in every league, so that a pupil can see how far their bot has come.
inline constexpr std::array league_landmarks{Level::level1, Level::level5, Level::level10};

constexpr LeagueEntrant entrant_for(Level level) { return -1 - static_cast<int>(level); }
/// Nothing for a hand-in.
constexpr std::optional<Level> level_of(LeagueEntrant entrant) {
  return entrant < 0 ? std::optional(static_cast<Level>(-1 - entrant)) : std::nullopt;
}
constexpr LeaguePair pair_of(LeagueEntrant one, LeagueEntrant other) { return std::minmax({one, other}); }

class League {
 public:
  struct Line : ResultCounts {
    LeagueEntrant entrant = 0;
    int pairings = 0;
    std::optional<int> rank;  ///< Only in `table`. A landmark has none, and nor has an entrant with no games yet.

    int games() const { return wins + ties + losses; }
    double score() const { return games() == 0 ? 0 : (wins + (ties / 2.0)) / games(); }
  };

  /// The landmarks come with the first hand-in. Returns the entrants that have gone, with all their results.
  std::vector<LeagueEntrant> set_hand_ins(const std::set<HandInId>& hand_ins);

  bool has(LeagueEntrant entrant) const { return lines_.contains(entrant); }
  bool has_games_left(LeagueEntrant entrant) const {
    return has(entrant) && lines_.at(entrant).pairings + 1 < std::ssize(lines_);
  }
  /// Whether both are entrants, and have yet to play each other.
  bool awaits(LeaguePair pair) const;
  /// The pair must be awaited.
  void add_result(LeaguePair pair, const ResultCounts& firsts);

  /// An awaited pair that `may_play`. Those who have played least go first, so that the table fills evenly.
  std::optional<LeaguePair> next_pair(const std::function<bool(LeaguePair)>& may_play) const;

  int pairings() const { return static_cast<int>(lines_.size() * (lines_.size() - 1) / 2); }
  int pairings_left() const { return pairings() - static_cast<int>(results_.size()); }

  /// The best score first.
  std::vector<Line> table() const;
  /// Those who have beaten the entrant at least once.
  std::vector<LeagueEntrant> who_beat(LeagueEntrant entrant) const;

 private:
  /// `sign` is -1 to take the result away again.
  void count(LeaguePair pair, const ResultCounts& firsts, int sign);
  std::vector<Line> lines() const;

  std::map<LeagueEntrant, Line> lines_;
  std::map<LeaguePair, ResultCounts> results_;
};

}  // namespace ttt::server
