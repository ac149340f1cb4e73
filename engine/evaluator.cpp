#include "engine/evaluator.hpp"

#include <algorithm>

#include "common/os/vectors.hpp"

namespace ttt::engine {
namespace {

/// The ranking's weights are rounded to whole numbers, on a scale where this stands for 1.
constexpr int ranking_one = 512;
constexpr float largest_ranking_weight = 32;

std::int16_t narrow(int feature) { return static_cast<std::int16_t>(feature); }

std::int16_t clipped(std::int16_t feature) {
  return std::min(std::max(feature, std::int16_t{0}), std::int16_t{largest_feature});
}

/// What the two sides' patterns along one line add to a cell's features.
class LineRows {
 public:
  LineRows(const Network& network, ByMark<Pattern> patterns)
      : noughts_(network.rows[patterns.nought.row()]), crosses_(network.rows[patterns.cross.row()]) {}

  int as_nought_sees(std::size_t i) const { return noughts_[i] + crosses_[features_a_side + i]; }
  int as_cross_sees(std::size_t i) const { return crosses_[i] + noughts_[features_a_side + i]; }

 private:
  const Features& noughts_;
  const Features& crosses_;
};

/// `__restrict` promises that what is written overlaps nothing that is read, so that the loop can use vectors.
void change_line(LineRows removed, LineRows added, const Features& before, Features& __restrict after,
                 Features& __restrict gained) {
  for (std::size_t i = 0; i < features_a_side; ++i) {
    const std::size_t j = features_a_side + i;
    after[i] = narrow(before[i] + added.as_nought_sees(i) - removed.as_nought_sees(i));
    gained[i] = narrow(gained[i] + clipped(after[i]) - clipped(before[i]));
    after[j] = narrow(before[j] + added.as_cross_sees(i) - removed.as_cross_sees(i));
    gained[j] = narrow(gained[j] + clipped(after[j]) - clipped(before[j]));
  }
}

/// Turns O's and X's views into the mover's and the other's, or back again.
template <class T>
void put_mover_first(std::array<T, feature_count>& views, Mark mover) {
  if (mover == NOUGHT) return;
  for (std::size_t i = 0; i < features_a_side; ++i) std::swap(views[i], views[features_a_side + i]);
}

}  // namespace

// A cell counts for what its patterns add to its edge's features, so that empty space is worth nothing on any board.
Evaluator::Evaluator(const Network& network, const Position& position)
    : network_(network), position_(position), moves_before_(position.played().size()), steps_(1) {
  versions_.reserve(static_cast<std::size_t>(position.free_cells()) + 1024);
  for (const Square square : position.free_squares()) {
    const Features& edge = network.edges[edge_kind(position.rules(), cell_of(square))];
    Features features = edge;
    for (int direction = 0; direction < 4; ++direction) {
      const LineRows rows(network,
                          {position.pattern(NOUGHT, square, direction), position.pattern(CROSS, square, direction)});
      for (std::size_t i = 0; i < features_a_side; ++i) {
        features[i] = narrow(features[i] + rows.as_nought_sees(i));
        features[features_a_side + i] = narrow(features[features_a_side + i] + rows.as_cross_sees(i));
      }
    }
    for (std::size_t i = 0; i < feature_count; ++i) steps_[0].sums[i] += clipped(features[i]) - clipped(edge[i]);
    version_of_[static_cast<std::size_t>(square)] = static_cast<std::uint32_t>(versions_.size());
    versions_.push_back(features);
  }
  steps_[0].versions_used = versions_.size();
  origins_.resize(versions_.size());
}

// Many positions are never evaluated, so the evaluator catches up with the moves only when it is asked about one.
void Evaluator::catch_up() {
  const auto moves = std::span(position_.played()).subspan(moves_before_);
  std::size_t same = 0;
  while (same < moves.size() && same < step_ && steps_[same + 1].square == moves[same].square) ++same;
  for (std::size_t version = steps_[step_].versions_used; version-- > steps_[same].versions_used;)
    version_of_[origins_[version].square] = origins_[version].replaced;
  step_ = same;
  for (const Position::Played& move : moves.subspan(same)) follow(move);
}

void Evaluator::follow(const Position::Played& move) {
  const auto changes = position_.changes_by(move);
  std::size_t used = steps_[step_].versions_used;
  if (versions_.size() < used + changes.size()) {
    versions_.resize(used + changes.size());
    origins_.resize(versions_.size());
  }

  // One move changes under 128 cells, each by `largest_feature` at most, so this cannot overflow.
  Features gained;
  const Features& taken = versions_[version_of_[static_cast<std::size_t>(move.square)]];
  const Features& edge = network_.edges[edge_kind(position_.rules(), cell_of(move.square))];
  for (std::size_t i = 0; i < feature_count; ++i) gained[i] = narrow(clipped(edge[i]) - clipped(taken[i]));

  for (const Position::Change& change : changes) {
    std::uint32_t& version = version_of_[static_cast<std::size_t>(change.square)];
    change_line({network_, change.before}, {network_, change.after}, versions_[version], versions_[used], gained);
    origins_[used] = {static_cast<std::uint32_t>(change.square), version};
    version = static_cast<std::uint32_t>(used++);
  }

  if (steps_.size() == ++step_) steps_.emplace_back();
  Step& step = steps_[step_];
  step.square = move.square;
  step.versions_used = used;
  step.has_hidden = false;
  for (std::size_t i = 0; i < feature_count; ++i) step.sums[i] = steps_[step_ - 1].sums[i] + gained[i];
}

const Evaluator::Hidden& Evaluator::hidden() {
  catch_up();
  Step& step = steps_[step_];
  if (step.has_hidden) return step.hidden;
  std::array<float, feature_count> input;
  for (std::size_t i = 0; i < feature_count; ++i)
    input[i] = static_cast<float>(step.sums[i]) * (1 / (feature_one * cells_an_input));
  put_mover_first(input, position_.turn());
  step.hidden = rectified(network_.head.second.apply(rectified(network_.head.first.apply(input))));
  step.has_hidden = true;
  return step.hidden;
}

int Evaluator::score() {
  const float log_odds = os::with_widest_vectors([&] { return network_.head.value.apply(hidden())[0]; });
  return static_cast<int>(std::clamp<float>(log_odds * score_scale, -largest_score, largest_score));
}

void Evaluator::rank(std::span<const Square> moves, std::span<int> ranks) {
  os::with_widest_vectors([&] {
    const std::array<float, feature_count> ranking = network_.head.ranking.apply(hidden());
    Features weights;
    for (std::size_t i = 0; i < feature_count; ++i) {
      const float weight = std::min(std::max(ranking[i], -largest_ranking_weight), largest_ranking_weight);
      weights[i] = static_cast<std::int16_t>(weight * ranking_one);
    }
    put_mover_first(weights, position_.turn());
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Features& features = versions_[version_of_[static_cast<std::size_t>(moves[move])]];
      int sum = 0;
      for (std::size_t i = 0; i < feature_count; ++i) sum += weights[i] * clipped(features[i]);
      ranks[move] = sum / (ranking_one * feature_one / rank_scale);
    }
  });
}

}  // namespace ttt::engine
