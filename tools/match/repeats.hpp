// Finds the games of a match that were played before, as they are by players who use no randomness.
#pragma once

#include <unordered_set>

#include "tools/match/match.hpp"

namespace ttt::tools {

/// Two games are the same if their players, opening position, later moves and result are.
class SeenGames {
 public:
  /// The two games of one opening. Returns whether no earlier pair was the same in both.
  bool add_pair(const MatchGame& first, const MatchGame& second);

  /// A game whose opening has not been played from the other side. Returns whether no earlier game was the same.
  bool add_single(const MatchGame& game);

 private:
  std::unordered_set<std::uint64_t> games_;
  std::unordered_set<std::uint64_t> pairs_;
};

/// For each of the plan's pairs of players, how many of their games repeat earlier ones.
std::vector<int> count_repeats(const MatchPlan& plan, const MatchGames& games);

}  // namespace ttt::tools
