// An SPRT that follows a match between two players. Copies of one pair of games count once.
#pragma once

#include "tools/match/repeats.hpp"
#include "tools/match/sprt.hpp"

namespace ttt::tools {

class MatchSprt {
 public:
  MatchSprt(const Sprt& test, const MatchPlan& plan);

  /// Counts the pairs that have ended since the last call, until it is over.
  void catch_up(const MatchGames& games);

  const Sprt& test() const { return test_; }
  int repeated_pairs() const { return repeated_pairs_; }

  /// Whether so many pairs in a row were copies that no verdict can be expected.
  bool only_repeats() const { return repeats_in_a_row_ >= most_repeats_in_a_row_; }
  bool is_over() const { return only_repeats() || test_.accepted().has_value(); }

 private:
  Sprt test_;
  std::size_t most_repeats_in_a_row_;
  SeenGames seen_;
  GameId next_game_ = 1;
  int repeated_pairs_ = 0;
  std::size_t repeats_in_a_row_ = 0;
};

}  // namespace ttt::tools
