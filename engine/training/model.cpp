#include "engine/training/model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/os/vectors.hpp"

namespace ttt::training {
namespace {

using engine::feature_count;
using engine::features_a_side;

constexpr float feature_limit = static_cast<float>(engine::largest_feature) / engine::feature_one;

float clipped(float feature) { return std::min(std::max(feature, 0.F), feature_limit); }
bool is_unclipped(float feature) { return feature > 0 && feature < feature_limit; }

/// Keeps several sums side by side, because the compiler may not reorder a single sum to use vector instructions.
template <std::size_t count>
float dot(const std::array<float, count>& a, const std::array<float, count>& b) {
  constexpr std::size_t lanes = std::min<std::size_t>(count, 8);
  static_assert(count % lanes == 0);
  std::array<float, lanes> sums{};
  for (std::size_t first = 0; first < count; first += lanes) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += a[first + lane] * b[first + lane];
  }
  return std::reduce(sums.begin(), sums.end());
}

template <std::size_t inputs, std::size_t outputs>
void randomise_layer(engine::Layer<inputs, outputs>& layer, float gain, std::mt19937_64& random) {
  std::normal_distribution<float> normal(0, gain / std::sqrt(static_cast<float>(inputs)));
  for (auto& from : layer.weights) std::ranges::generate(from, [&] { return normal(random); });
}

/// Adds to the layer's gradient, and to that of its input.
template <std::size_t inputs, std::size_t outputs>
void backward_through(const engine::Layer<inputs, outputs>& layer, const std::array<float, inputs>& input,
                      const std::array<float, outputs>& to_output, engine::Layer<inputs, outputs>& gradient,
                      std::array<float, inputs>& to_input) {
  for (std::size_t to = 0; to < outputs; ++to) gradient.biases[to] += to_output[to];
  for (std::size_t from = 0; from < inputs; ++from) {
    for (std::size_t to = 0; to < outputs; ++to) gradient.weights[from][to] += input[from] * to_output[to];
    to_input[from] += dot(layer.weights[from], to_output);
  }
}

template <std::size_t count>
void backward_through_rectifier(const std::array<float, count>& output, std::array<float, count>& gradient) {
  for (std::size_t i = 0; i < count; ++i) gradient[i] = output[i] > 0 ? gradient[i] : 0;
}

void add(Row& sum, const Row& row) {
  for (std::size_t i = 0; i < feature_count; ++i) sum[i] += row[i];
}

/// Adds a row of the other side's. Its two halves change places, because the mover's features come first.
void add_swapped(Row& sum, const Row& row) {
  for (std::size_t i = 0; i < features_a_side; ++i) {
    sum[i] += row[features_a_side + i];
    sum[features_a_side + i] += row[i];
  }
}

}  // namespace

void Model::randomise(std::mt19937_64& random) {
  std::normal_distribution<float> normal(0, 0.2F);
  for (Row& row : std::span(rows).subspan(1, engine::shape_count - 1))
    std::ranges::generate(row, [&] { return normal(random); });
  randomise_layer(head.first, 0.5F, random);
  randomise_layer(head.second, 1.4F, random);
  randomise_layer(head.ranking, 0.1F, random);
  randomise_layer(head.value, 0.3F, random);
}

engine::Network Model::to_network(std::size_t row_count) const {
  const auto whole = [](float feature) {
    return static_cast<std::int16_t>(std::lround(feature * engine::feature_one));
  };
  engine::Network network{.rows = std::vector<engine::Features>(row_count), .head = head};
  for (std::size_t i = 0; i < feature_count; ++i) {
    for (std::size_t row = 0; row < row_count; ++row) network.rows[row][i] = whole(rows[row][i]);
    for (std::size_t kind = 0; kind < edges.size(); ++kind)
      network.edges[kind][i] = whole(edges[kind][i % features_a_side]);
  }
  return network;
}

void Pass::find_features(const Model& model, const Example& example) {
  features_.resize(example.cells.size());
  cells_of_kind_ = {};
  Row sums{};
  auto row = example.rows.begin();
  for (std::size_t number = 0; number < example.cells.size(); ++number) {
    const Example::FreeCell& cell = example.cells[number];
    Row features;
    for (std::size_t i = 0; i < features_a_side; ++i)
      features[i] = features[features_a_side + i] = model.edges[cell.edge_kind][i];
    for (int i = 0; i < cell.movers_rows; ++i) add(features, model.rows[*row++]);
    for (int i = 0; i < cell.waiters_rows; ++i) add_swapped(features, model.rows[*row++]);
    for (std::size_t i = 0; i < feature_count; ++i) features_[number][i] = clipped(features[i]);
    add(sums, features_[number]);
    ++cells_of_kind_[cell.edge_kind];
  }
  for (std::size_t kind = 0; kind < cells_of_kind_.size(); ++kind) {
    for (std::size_t i = 0; i < features_a_side; ++i) {
      const float when_empty = cells_of_kind_[kind] * clipped(model.edges[kind][i]);
      sums[i] -= when_empty;
      sums[features_a_side + i] -= when_empty;
    }
  }
  for (std::size_t i = 0; i < feature_count; ++i) input_[i] = sums[i] / engine::cells_an_input;
}

void Pass::rank_moves(const Example& example, Errors& errors) {
  constexpr float impossible = -1e9F;
  likelihoods_.resize(example.cells.size());
  for (std::size_t number = 0; number < example.cells.size(); ++number)
    likelihoods_[number] = example.cells[number].is_move ? dot(ranking_, features_[number]) : impossible;
  const float highest = std::ranges::max(likelihoods_);
  errors.ranked_right += likelihoods_[*example.best] == highest ? 1U : 0U;
  float total = 0;
  for (float& likelihood : likelihoods_) {
    likelihood = std::exp(std::max(likelihood - highest, -30.F));
    total += likelihood;
  }
  for (float& likelihood : likelihoods_) likelihood /= total;
  errors.ranking -= std::log(likelihoods_[*example.best]);
  ++errors.ranked;
}

void Pass::forward(const Model& model, const Example& example, Errors& errors) {
  os::with_widest_vectors([&] {
    find_features(model, example);
    first_ = engine::rectified(model.head.first.apply(input_));
    second_ = engine::rectified(model.head.second.apply(first_));
    log_odds_ = model.head.value.apply(second_)[0];
    ranking_ = model.head.ranking.apply(second_);
    if (example.best) rank_moves(example, errors);
  });
  errors.value += std::max(log_odds_, 0.F) + std::log1p(std::exp(-std::abs(log_odds_))) - (example.chance * log_odds_);
  ++errors.examples;
}

// A name that begins `to_` is the gradient with respect to the rest of the name.
void Pass::backward(const Model& model, const Example& example, Model& gradient) {
  os::with_widest_vectors([&] {
    to_ranks_.assign(example.cells.size(), 0);
    Row to_ranking{};
    for (std::size_t number = 0; example.best && number < example.cells.size(); ++number) {
      const float to_rank = ranking_share * (likelihoods_[number] - (number == example.best ? 1.F : 0.F));
      to_ranks_[number] = to_rank;
      for (std::size_t i = 0; i < feature_count; ++i) to_ranking[i] += to_rank * features_[number][i];
    }
    const std::array to_log_odds{logistic(log_odds_) - example.chance};
    std::array<float, engine::hidden_count> to_second{};
    backward_through(model.head.ranking, second_, to_ranking, gradient.head.ranking, to_second);
    backward_through(model.head.value, second_, to_log_odds, gradient.head.value, to_second);
    backward_through_rectifier(second_, to_second);
    std::array<float, engine::hidden_count> to_first{};
    backward_through(model.head.second, first_, to_second, gradient.head.second, to_first);
    backward_through_rectifier(first_, to_first);
    Row to_input{};
    backward_through(model.head.first, input_, to_first, gradient.head.first, to_input);
    backward_to_rows(model, example, to_input, gradient);
  });
}

void Pass::backward_to_rows(const Model& model, const Example& example, const Row& to_input, Model& gradient) const {
  Row to_sums;
  for (std::size_t i = 0; i < feature_count; ++i) to_sums[i] = to_input[i] / engine::cells_an_input;
  auto row = example.rows.begin();
  for (std::size_t number = 0; number < example.cells.size(); ++number) {
    const Example::FreeCell& cell = example.cells[number];
    Row to_features;
    for (std::size_t i = 0; i < feature_count; ++i) {
      const float to_clipped = to_sums[i] + (to_ranks_[number] * ranking_[i]);
      to_features[i] = is_unclipped(features_[number][i]) ? to_clipped : 0;
    }
    for (std::size_t i = 0; i < features_a_side; ++i)
      gradient.edges[cell.edge_kind][i] += to_features[i] + to_features[features_a_side + i];
    for (int i = 0; i < cell.movers_rows; ++i) add(gradient.rows[*row++], to_features);
    for (int i = 0; i < cell.waiters_rows; ++i) add_swapped(gradient.rows[*row++], to_features);
  }
  for (std::size_t kind = 0; kind < cells_of_kind_.size(); ++kind) {
    for (std::size_t i = 0; i < features_a_side; ++i) {
      if (is_unclipped(model.edges[kind][i]))
        gradient.edges[kind][i] -= cells_of_kind_[kind] * (to_sums[i] + to_sums[features_a_side + i]);
    }
  }
}

}  // namespace ttt::training
