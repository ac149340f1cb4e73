#include "common/engine/opening.hpp"

#include <algorithm>
#include <random>

#include "common/engine/alpha_beta.hpp"

namespace ttt::engine {
namespace {

constexpr int tries = 40;
constexpr int fair_score = 150;
constexpr std::uint64_t positions_a_try = 10'000;

std::vector<Cell> scatter_marks(Position& position, int plies, std::mt19937_64& random) {
  const Rules& rules = position.rules();
  std::vector<Square> squares = position.free_squares();
  std::ranges::shuffle(squares, random);
  std::ranges::stable_partition(squares, [&](Square square) {
    const auto [row, col] = cell_of(square);
    return std::abs(row - (rules.rows / 2)) <= 2 && std::abs(col - (rules.cols / 2)) <= 2;
  });
  std::vector<Cell> opening;
  for (const Square square : squares) {
    if (std::ssize(opening) == std::min(plies, rules.cells() - 1)) break;
    if (position.threat(position.turn(), square) >= (rules.k >= 5 ? Threat::three : Threat::four)) continue;
    position.play(square);
    opening.push_back(cell_of(square));
  }
  return opening;
}

// How far from even a short search finds the position. Odd and even depths lean opposite ways, so two are averaged.
int imbalance(Position& position, AlphaBeta& search) {
  std::vector<Square> moves;
  AlphaBeta::collect_moves(position, moves);
  std::ranges::stable_sort(moves, std::greater(), [&](Square square) { return position.urgency(square); });
  Meter meter({.positions = positions_a_try});
  std::array<int, 2> scores{};
  for (int depth = 1; depth <= position.free_cells(); ++depth) {
    const auto score = search.deepen(position, Budget(meter), moves, depth);
    if (!score) break;
    scores = {*score, scores[0]};
  }
  return std::abs(scores[0] + scores[1]) / 2;
}

}  // namespace

std::vector<Cell> random_opening(const Rules& rules, int plies, std::uint64_t seed) {
  if (plies == 0) return {};
  std::mt19937_64 random(seed);
  AlphaBeta search(std::size_t{1} << 18U);
  std::vector<Cell> fairest;
  int least = std::numeric_limits<int>::max();
  for (int attempt = 0; attempt < tries && least > fair_score; ++attempt) {
    Position position((Board(rules)));
    std::vector<Cell> opening = scatter_marks(position, plies, random);
    // Small games are solved too easily for any opening to be even.
    const int lean = rules.k >= 5 ? imbalance(position, search) : 0;
    if (lean >= least) continue;
    least = lean;
    fairest = std::move(opening);
  }
  return fairest;
}

}  // namespace ttt::engine
