#include "engine/training/fit.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "common/os/vectors.hpp"

namespace ttt::training {
namespace {

constexpr std::size_t examples_a_step = 256;
/// Examples are made afresh from this many games at a time and shuffled, since all of them would fill the memory.
constexpr std::size_t games_a_shuffle = 2'000;
constexpr std::size_t games_for_each_held_back = 50;

constexpr float momentum_kept = 0.9F;
constexpr float variance_kept = 0.998F;
constexpr float steps_to_warm_up = 300;
constexpr float weight_decay = 0.02F;

/// What is learned for a pattern is how it differs from its shape, so that a rare one starts from what is known of
/// its kind.
class Learner {
 public:
  Learner(std::vector<engine::Shape> row_shapes, std::mt19937_64& random) : row_shapes_(std::move(row_shapes)) {
    learned_.randomise(random);
    assemble();
  }

  const Model& model() const { return model_; }

  void step(std::span<const Example> examples, float rate) {
    std::ranges::fill(gradient_.numbers(), 0);
    Errors errors;
    for (const Example& example : examples) {
      pass_.forward(model_, example, errors);
      pass_.backward(model_, example, gradient_);
    }
    for (std::size_t row = engine::shape_count; row < row_shapes_.size(); ++row) {
      for (std::size_t i = 0; i < engine::feature_count; ++i)
        gradient_.rows[shape_row(row)][i] += gradient_.rows[row][i];
    }
    ++steps_;
    os::with_widest_vectors([&] {
      descend(rate * std::min(1.F, steps_ / steps_to_warm_up));
      assemble();
    });
  }

 private:
  std::size_t shape_row(std::size_t row) const { return static_cast<std::size_t>(row_shapes_[row]); }

  void descend(float rate) {
    const float unbiased = 1 / (1 - std::pow(variance_kept, steps_));
    const std::span weights = learned_.numbers();
    const std::span gradient = gradient_.numbers();
    const std::span momentum = momentum_.numbers();
    const std::span variance = variance_.numbers();
    for (std::size_t i = 0; i < weights.size(); ++i) {
      momentum[i] = (momentum_kept * momentum[i]) + ((1 - momentum_kept) * gradient[i]);
      variance[i] = (variance_kept * variance[i]) + ((1 - variance_kept) * gradient[i] * gradient[i]);
      weights[i] -= rate * ((momentum[i] / std::sqrt((variance[i] * unbiased) + 1e-4F)) + (weight_decay * weights[i]));
    }
  }

  // The features are rounded here as the engine will have them, so that the rest learns to allow for it.
  void assemble() {
    const auto rounded = [](float feature) { return std::rint(feature * engine::feature_one) / engine::feature_one; };
    model_ = learned_;
    for (std::size_t row = 0; row < row_shapes_.size(); ++row) {
      for (std::size_t i = 0; i < engine::feature_count; ++i) {
        const float of_shape = row < engine::shape_count ? 0 : learned_.rows[shape_row(row)][i];
        model_.rows[row][i] = rounded(learned_.rows[row][i] + of_shape);
      }
    }
    for (auto& edge : model_.edges) std::ranges::transform(edge, edge.begin(), rounded);
  }

  std::vector<engine::Shape> row_shapes_;
  Model learned_;
  Model model_;
  Model gradient_;
  Model momentum_;
  Model variance_;
  Pass pass_;
  float steps_ = 0;
};

std::vector<Example> examples_in(std::span<const Game> games, float hindsight) {
  std::vector<Example> examples;
  for (const Game& game : games) add_examples(game, hindsight, examples);
  return examples;
}

}  // namespace

engine::Network fit(std::vector<Game> games, const FitOptions& options,
                    const std::function<void(const Errors&)>& report) {
  if (games.size() < games_for_each_held_back) throw std::invalid_argument("there are too few games to learn from");
  const int k = games.front().rules.k;
  if (std::ranges::any_of(games, [k](const Game& game) { return game.rules.k != k; }))
    throw std::invalid_argument("the games do not all have the same k");
  const Rules rules{.k = k};
  const std::vector<engine::Shape>& row_shapes = engine::PatternTable::of(rules).row_shapes();

  const std::size_t learned_from = games.size() - (games.size() / games_for_each_held_back);
  const std::vector<Example> held_back = examples_in(std::span(games).subspan(learned_from), options.hindsight);
  games.resize(learned_from);

  std::mt19937_64 random(options.seed);
  const auto learner = std::make_unique<Learner>(row_shapes, random);
  for (int epoch = 0; epoch < options.epochs; ++epoch) {
    std::ranges::shuffle(games, random);
    for (std::size_t first = 0; first < games.size(); first += games_a_shuffle) {
      const auto some_games = std::span(games).subspan(first, std::min(games_a_shuffle, games.size() - first));
      std::vector<Example> examples = examples_in(some_games, options.hindsight);
      std::ranges::shuffle(examples, random);
      const double done = (epoch + (static_cast<double>(first) / static_cast<double>(games.size()))) / options.epochs;
      for (std::size_t next = 0; next + examples_a_step <= examples.size(); next += examples_a_step)
        learner->step(std::span(examples).subspan(next, examples_a_step), options.rate * static_cast<float>(1 - done));
    }
    Errors errors;
    Pass pass;
    for (const Example& example : held_back) pass.forward(learner->model(), example, errors);
    report(errors);
  }
  return learner->model().to_network(row_shapes.size());
}

}  // namespace ttt::training
