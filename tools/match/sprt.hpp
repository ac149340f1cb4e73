// The generalised sequential probability ratio test, on pairs of games that share an opening.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "tools/match/repeats.hpp"

namespace ttt::tools {

/// How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points.
using PairCounts = std::array<int, 5>;

enum class Hypothesis : std::uint8_t { h0, h1 };
constexpr auto words(Hypothesis) { return std::to_array<std::string_view>({"H0", "H1"}); }

/// Whether the first player leads by `elo0` or by `elo1`, in logistic Elo.
struct Sprt {
  /// The chance of accepting one hypothesis when the other is true.
  static constexpr double error_rate = 0.05;
  static double bound() { return std::log((1 - error_rate) / error_rate); }

  double elo0 = 0;
  double elo1 = 0;
  PairCounts pairs{};

  double log_likelihood_ratio() const;
  std::optional<Hypothesis> accepted() const;
};

/// Follows a match between two players with the test. Copies of one pair of games count once.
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
