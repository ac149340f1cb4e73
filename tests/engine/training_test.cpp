#include <cmath>

#include "engine/training/fit.hpp"
#include "engine/training/self_play.hpp"
#include "engine/training/tune.hpp"
#include "tests/engine/boards.hpp"

namespace ttt::test {
namespace {

std::vector<training::Game> medium_games(int k, std::uint64_t count) {
  std::vector<training::Game> games;
  games.reserve(count);
  for (std::uint64_t seed = 0; seed < count; ++seed) games.push_back(training::play_medium_game(k, seed));
  return games;
}

/// Every weight is a random multiple of 1/feature_one, so that the engine can hold it exactly.
std::unique_ptr<training::Model> random_model(std::uint64_t seed) {
  auto model = std::make_unique<training::Model>();
  std::mt19937_64 random(seed);
  for (float& weight : model->numbers())
    weight = static_cast<float>(static_cast<int>(random() % 21) - 9) / engine::feature_one;
  model->rows[0] = {};
  return model;
}

}  // namespace

TEST_CASE("a game of self-play repeats with its seed, and is read back as it was written") {
  const auto play = [](std::uint64_t seed) {
    return training::play_searched_game(5, engine::Network::built_in(5), 200, seed);
  };
  const training::Game game = play(1);
  CHECK((game == play(1)));
  CHECK((game != play(2)));
  CHECK((training::from_line(training::to_line(game)) == game));
}

TEST_CASE("a line that is not a game is refused") {
  for (const char* line : {"", "99 15 5 0 O", "15 15 5 0 O 3 3", "15 15 5 0 O 3 3 - 3 3 -", "15 15 5 0 O 20 20 -",
                           "15 15 5 0 O x 3 -", "15 15 5 0 O 3 3 x"}) {
    CAPTURE(line);
    CHECK_THROWS_AS(training::from_line(line), std::invalid_argument);
  }
}

TEST_CASE("the trainer and the engine make the same of a position") {
  const auto model = random_model(1);
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const Rules rules{15, 11, 4 + static_cast<int>(seed % 3), seed % 2 == 0};
    const engine::Position position(played_down_to(rules.cells() - 4 - static_cast<int>(seed % 5), rules, seed));
    std::vector<engine::Square> moves;
    engine::collect_moves(position, moves);
    if (moves.empty()) continue;
    const engine::Network network = model->to_network(training::most_rows);
    engine::Evaluator evaluator(network, position);
    std::vector<int> ranks(moves.size());
    evaluator.rank(moves, ranks);
    double total = 0;
    for (const int rank : ranks)
      total += std::exp(static_cast<double>(rank - ranks[0]) / engine::Evaluator::rank_scale);

    training::Pass pass;
    training::Errors errors;
    pass.forward(*model, training::example_of(position, moves[0]), errors);
    CHECK(std::abs((pass.log_odds() * engine::score_scale) - static_cast<float>(evaluator.score())) < 1.5);
    CHECK(std::abs(errors.ranking - std::log(total)) < 0.03);
  }
}

TEST_CASE("the gradient foretells what a small step does to the errors") {
  std::vector<training::Example> examples;
  training::add_examples(training::play_medium_game(5, 3), 0.5F, examples);
  const auto model = random_model(1);
  // No sum of features may sit on the edge of being clipped, where there is no one slope.
  for (auto& edge : model->edges)
    std::ranges::for_each(edge, [](float& feature) { feature += 0.5F / engine::feature_one; });
  training::Pass pass;
  const auto gradient = std::make_unique<training::Model>();
  const auto error = [&](training::Model* adding_to) {
    training::Errors errors;
    for (const training::Example& example : examples) {
      pass.forward(*model, example, errors);
      if (adding_to != nullptr) pass.backward(*model, example, *adding_to);
    }
    return errors.value + (training::Pass::ranking_share * errors.ranking);
  };
  error(gradient.get());

  const auto check_steepest = [&](auto part_of) {
    const auto& slopes = part_of(*gradient);
    const auto steepest = std::ranges::max_element(slopes, {}, [](float slope) { return std::abs(slope); });
    float& weight = part_of(*model)[static_cast<std::size_t>(steepest - slopes.begin())];
    constexpr float step = 0.002F;
    weight += step;
    const double above = error(nullptr);
    weight -= 2 * step;
    const double below = error(nullptr);
    weight += step;
    CHECK(std::abs(((above - below) / (2 * step)) - *steepest) < 0.05 * std::abs(*steepest));
  };
  const std::size_t common_row = examples.front().rows.front();
  check_steepest([&](training::Model& each) -> auto& { return each.rows[common_row]; });
  check_steepest([](training::Model& each) -> auto& { return each.edges.back(); });
  check_steepest([](training::Model& each) -> auto& { return each.head.first.weights[0]; });
  check_steepest([](training::Model& each) -> auto& { return each.head.second.biases; });
  check_steepest([](training::Model& each) -> auto& { return each.head.ranking.biases; });
  check_steepest([](training::Model& each) -> auto& { return each.head.value.biases; });
}

TEST_CASE("fitting learns to foretell the moves of games that it has not seen", "[slow]") {
  std::vector<double> errors_by_epoch;
  const engine::Network network =
      training::fit(medium_games(4, 2'000), {.epochs = 4}, [&](const training::Errors& errors) {
        errors_by_epoch.push_back(errors.ranking / static_cast<double>(errors.ranked));
      });
  CHECK(errors_by_epoch.back() < 0.8 * errors_by_epoch.front());
  CHECK(network.rows.size() == engine::Network::built_in(4).rows.size());
}

TEST_CASE("fitting refuses too few games, and games for different networks") {
  const auto fit = [](const std::vector<training::Game>& games) {
    return training::fit(games, {}, [](const auto&) {});
  };
  CHECK_THROWS_WITH(fit(medium_games(4, 3)), "there are too few games to learn from");
  std::vector<training::Game> mixed = medium_games(4, 60);
  mixed.push_back(training::play_medium_game(5, 1));
  CHECK_THROWS_WITH(fit(mixed), "the games do not all have the same k");
}

TEST_CASE("tuning raises a setting that is far too low", "[slow]") {
  engine::Knowledge blinkered = engine::Knowledge::built_in({.k = 5});
  blinkered.settings.moves_at_a_leaf = 100;
  blinkered.settings.moves_a_ply = 0;
  const engine::SearchSettings tuned = training::tune(blinkered, {.pairs = 60, .positions = 500});
  CHECK(tuned.moves_at_a_leaf + tuned.moves_a_ply > 130);
}

}  // namespace ttt::test
