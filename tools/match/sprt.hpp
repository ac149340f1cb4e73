// The generalised sequential probability ratio test, on pairs of games that share an opening.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "common/game/types.hpp"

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

}  // namespace ttt::tools
