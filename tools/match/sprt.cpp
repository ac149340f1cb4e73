#include "tools/match/sprt.hpp"

#include <algorithm>

#include "tools/match/ratings.hpp"

namespace ttt::tools {
namespace {

/// An outcome that has not been seen is still possible.
constexpr double unseen_pairs = 0.001;
constexpr int halvings = 60;
/// Players who vary their games repeat a pair by chance, but not this often in a row.
constexpr std::size_t repeats_beyond_chance = 20;

/// The counts' log-likelihood, up to a constant, under the likeliest distribution whose mean is `share`. That divides
/// each count by 1 + tilt * (outcome - share). The tilt that gives it that mean is found by bisection.
double log_likelihood(const PairCounts& pairs, double share) {
  const auto sum_of = [&](const auto& term) {
    double sum = 0;
    for (std::size_t halves = 0; halves < pairs.size(); ++halves)
      sum += (pairs[halves] > 0 ? pairs[halves] : unseen_pairs) * term((static_cast<double>(halves) / 4) - share);
    return sum;
  };
  double low = -1 / (1 - share);
  double high = 1 / share;
  for (int step = 0; step < halvings; ++step) {
    const double tilt = (low + high) / 2;
    if (sum_of([&](double excess) { return excess / (1 + (tilt * excess)); }) > 0) {
      low = tilt;
    } else {
      high = tilt;
    }
  }
  return -sum_of([&](double excess) { return std::log1p((low + high) / 2 * excess); });
}

}  // namespace

double Sprt::log_likelihood_ratio() const {
  return log_likelihood(pairs, expected_share(elo1)) - log_likelihood(pairs, expected_share(elo0));
}

std::optional<Hypothesis> Sprt::accepted() const {
  const double ratio = log_likelihood_ratio();
  if (std::abs(ratio) < bound()) return std::nullopt;
  return ratio > 0 ? Hypothesis::h1 : Hypothesis::h0;
}

// Any opening of a book may still bring something new, so each gets another try.
MatchSprt::MatchSprt(const Sprt& test, const MatchPlan& plan)
    : test_(test), most_repeats_in_a_row_(std::max(repeats_beyond_chance, plan.book.size())) {}

// Pairs count in the order of their numbers, so that short games get no head start over long ones.
void MatchSprt::catch_up(const MatchGames& games) {
  for (; games.contains(next_game_) && games.contains(next_game_ + 1) && !is_over(); next_game_ += 2) {
    const MatchGame& first = games.at(next_game_);
    const MatchGame& second = games.at(next_game_ + 1);
    if (seen_.add_pair(first, second)) {
      const int halves = points_for(NOUGHT, first.result()).halves + points_for(CROSS, second.result()).halves;
      ++test_.pairs.at(static_cast<std::size_t>(halves));
      repeats_in_a_row_ = 0;
    } else {
      ++repeated_pairs_;
      ++repeats_in_a_row_;
    }
  }
}

}  // namespace ttt::tools
