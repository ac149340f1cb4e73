#include "tools/match/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ttt::tools {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

constexpr double elo_a_unit = 400 / std::numbers::ln10;
constexpr int newton_steps = 60;

/// What each game counts for, so that together they count as many as differ.
double weight_of_a_game(const HeadToHead& pair) {
  return pair.repeats == 0 ? 1 : 1 - (static_cast<double>(pair.repeats) / pair.score.games());
}

double padded_games(const HeadToHead& pair) { return (weight_of_a_game(pair) * pair.score.games()) + 1; }
double padded_points(const HeadToHead& pair) { return (weight_of_a_game(pair) * pair.score.points()) + 0.5; }

/// Gauss-Jordan. The matrix is positive definite, so it needs no pivoting.
Matrix inverse_of(Matrix matrix) {
  const std::size_t size = matrix.size();
  for (std::size_t row = 0; row < size; ++row) {
    matrix[row].resize(2 * size);
    matrix[row][size + row] = 1;
  }
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    const double scale = matrix[pivot][pivot];
    for (double& value : matrix[pivot]) value /= scale;
    for (std::size_t row = 0; row < size; ++row) {
      const double factor = row == pivot ? 0 : matrix[row][pivot];
      for (std::size_t col = 0; col < 2 * size; ++col) matrix[row][col] -= factor * matrix[pivot][col];
    }
  }
  for (Vector& row : matrix) row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(size));
  return matrix;
}

double share_in(const HeadToHead& pair, const Vector& elo) {
  return expected_share(elo[pair.first] - elo[pair.second]);
}

/// How far each rating moves for a point more than was expected. The 1 in every cell holds their average at 0.
Matrix sensitivity_at(const Vector& elo, const std::vector<HeadToHead>& pairs) {
  Matrix information(elo.size(), Vector(elo.size(), 1));
  for (const HeadToHead& pair : pairs) {
    const double share = share_in(pair, elo);
    const double weight = padded_games(pair) * share * (1 - share) / elo_a_unit;
    information[pair.first][pair.first] += weight;
    information[pair.second][pair.second] += weight;
    information[pair.first][pair.second] -= weight;
    information[pair.second][pair.first] -= weight;
  }
  return inverse_of(std::move(information));
}

double pull_on(std::size_t player, const HeadToHead& pair, const Matrix& sensitivity) {
  return sensitivity[player][pair.first] - sensitivity[player][pair.second];
}

}  // namespace

double expected_share(double elo) { return 1 / (1 + std::exp(-elo / elo_a_unit)); }

std::vector<Elo> fit_ratings(std::size_t players, const std::vector<HeadToHead>& pairs) {
  Vector elo(players);
  for (int step = 0; step < newton_steps; ++step) {
    const Matrix sensitivity = sensitivity_at(elo, pairs);
    Vector change(players);
    for (const HeadToHead& pair : pairs) {
      const double surplus = padded_points(pair) - (padded_games(pair) * share_in(pair, elo));
      for (std::size_t player = 0; player < players; ++player)
        change[player] += pull_on(player, pair, sensitivity) * surplus;
    }
    const double longest = std::max(std::ranges::max(change), -std::ranges::min(change));
    const double damping = longest > elo_a_unit ? elo_a_unit / longest : 1;  // A long step can overshoot.
    for (std::size_t player = 0; player < players; ++player) elo[player] += damping * change[player];
  }

  // The errors come from the spread that the games really had, which ties make smaller.
  const Matrix sensitivity = sensitivity_at(elo, pairs);
  const double from_the_others = static_cast<double>(players) / static_cast<double>(players - 1);
  std::vector<Elo> ratings;
  for (std::size_t player = 0; player < players; ++player) {
    double variance = 0;
    for (const HeadToHead& pair : pairs) {
      const Score& score = pair.score;
      const double share = share_in(pair, elo);
      const double weight = weight_of_a_game(pair);
      const double spread = (((weight * score.wins) + 0.5) * std::pow(1 - share, 2)) +
                            (weight * score.ties * std::pow(0.5 - share, 2)) +
                            (((weight * score.losses) + 0.5) * std::pow(share, 2));
      variance += std::pow(pull_on(player, pair, sensitivity), 2) * spread;
    }
    ratings.push_back({from_the_others * elo[player], from_the_others * 1.96 * std::sqrt(variance)});
  }
  return ratings;
}

}  // namespace ttt::tools
