// The network in real numbers, with its errors and their gradients.
#pragma once

#include <random>
#include <span>

#include "engine/network.hpp"
#include "engine/training/examples.hpp"

namespace ttt::training {

using Row = std::array<float, engine::feature_count>;
inline constexpr std::size_t most_rows = 512;

/// Weights, or a gradient, or any other number for each weight.
struct Model {
  std::array<Row, most_rows> rows{};
  std::array<std::array<float, engine::features_a_side>, engine::edge_kind_count> edges{};
  engine::Head head;

  std::span<float> numbers() { return {reinterpret_cast<float*>(this), sizeof(Model) / sizeof(float)}; }

  void randomise(std::mt19937_64& random);

  /// Its features must already be whole numbers of 1/feature_one.
  engine::Network to_network(std::size_t row_count) const;
};

/// Cross-entropies, in nats.
struct Errors {
  double value = 0;
  double ranking = 0;
  std::size_t examples = 0;
  std::size_t ranked = 0;
  std::size_t ranked_right = 0;
};

/// Runs a model on one example at a time.
class Pass {
 public:
  /// How much the ranking's error counts, beside the value's.
  static constexpr float ranking_share = 0.15F;

  /// Adds the example's errors.
  void forward(const Model& model, const Example& example, Errors& errors);

  /// After `forward`, adds the gradient of those errors.
  void backward(const Model& model, const Example& example, Model& gradient);

  float log_odds() const { return log_odds_; }

 private:
  void find_features(const Model& model, const Example& example);
  void rank_moves(const Example& example, Errors& errors);
  void backward_to_rows(const Model& model, const Example& example, const Row& to_input, Model& gradient) const;

  std::vector<Row> features_;
  std::vector<float> likelihoods_;  ///< For each of the example's cells, of being the best move.
  std::vector<float> to_ranks_;
  std::array<float, engine::edge_kind_count> cells_of_kind_{};
  Row input_{};
  std::array<float, engine::hidden_count> first_{};
  std::array<float, engine::hidden_count> second_{};
  Row ranking_{};
  float log_odds_ = 0;
};

}  // namespace ttt::training
