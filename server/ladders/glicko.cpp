#include "server/ladders/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ttt::server {
namespace {

/// Rating points to one unit of the scale that the formulas use.
constexpr double glicko_scale = 173.7178;
/// How freely the volatility changes.
constexpr double tau = 0.5;

double squared(double value) { return value * value; }

/// What a period's games say, on the formulas' scale.
struct Evidence {
  double weight = 0;
  double information = 0;  ///< The inverse of the variance that they leave in the rating.
  double surprise = 0;     ///< The score less what was expected.
};

Evidence evidence_of(const Rating& own, std::span<const GlickoGame> games) {
  constexpr double least_chance = 1e-9;
  Evidence evidence;
  for (const auto& [opponent, score, weight] : games) {
    const double trust = 1 / std::sqrt(1 + (3 * squared(opponent.deviation / glicko_scale / std::numbers::pi)));
    const double expected = std::clamp(1 / (1 + std::exp(trust * (opponent.rating - own.rating) / glicko_scale)),
                                       least_chance, 1 - least_chance);
    evidence.weight += weight;
    evidence.information += weight * squared(trust) * expected * (1 - expected);
    evidence.surprise += weight * trust * (score - expected);
  }
  return evidence;
}

// Finds the root of `slope` by the Illinois method. It works on the logarithm of the squared volatility.
double next_volatility(const Rating& before, const Evidence& evidence) {
  constexpr double tolerance = 1e-6;
  const double variance = squared(before.deviation / glicko_scale) + (1 / evidence.information);
  const double unexplained = squared(evidence.surprise / evidence.information) - variance;
  const double start = std::log(squared(before.volatility));
  const auto slope = [&](double x) {
    const double drift = std::exp(x);
    return (drift * (unexplained - drift) / (2 * squared(variance + drift))) - ((x - start) / squared(tau));
  };

  double kept = start;
  double latest = unexplained > 0 ? std::log(unexplained) : start - tau;
  while (unexplained <= 0 && slope(latest) < 0) latest -= tau;
  double slope_of_kept = slope(kept);
  while (std::abs(latest - kept) > tolerance) {
    const double slope_of_latest = slope(latest);
    const double next = kept + ((kept - latest) * slope_of_kept / (slope_of_latest - slope_of_kept));
    if (slope(next) * slope_of_latest <= 0) {
      kept = latest;
      slope_of_kept = slope_of_latest;
    } else {
      slope_of_kept /= 2;
    }
    latest = next;
  }
  return std::exp(kept / 2);
}

}  // namespace

Rating after_period(const Rating& before, std::span<const GlickoGame> games) {
  const Evidence evidence = evidence_of(before, games);
  const double volatility = evidence.weight >= 1 ? next_volatility(before, evidence) : before.volatility;
  const double drifted =
      squared(before.deviation / glicko_scale) + (std::min(evidence.weight, 1.0) * squared(volatility));
  const double variance = 1 / ((1 / drifted) + evidence.information);
  return {.rating = before.rating + (glicko_scale * variance * evidence.surprise),
          .deviation = std::min(glicko_scale * std::sqrt(variance), Rating{}.deviation),
          .volatility = volatility};
}

}  // namespace ttt::server
