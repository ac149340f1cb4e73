// ttt-train: makes the engine's networks and tunes its search. scripts/train runs it.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include "common/os/files.hpp"
#include "engine/training/fit.hpp"
#include "engine/training/parallel.hpp"
#include "engine/training/self_play.hpp"
#include "engine/training/tune.hpp"

namespace ttt::training {
namespace {

struct PlayOptions {
  int k = 5;
  std::string network;
  std::size_t games = 1'000;
  std::uint64_t positions = 3'000;
  std::uint64_t seed = 1;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
};

std::string spare_name_beside(const std::string& path) {
  return fmt::format("{}.{}.part", path, std::random_device()());
}

/// Before the work, which may take hours.
void check_can_write(const std::string& path) {
  if (os::exists(path)) throw std::runtime_error(path + " exists already, and was left as it is");
  const std::string trial = spare_name_beside(path);
  os::write_new_file(trial, "");
  os::remove_file(trial);
}

// Under another name first, so that a file which exists is whole.
void write_file(const std::string& path, const std::string& bytes) {
  const std::string part = spare_name_beside(path);
  os::write_new_file(part, bytes);
  if (os::exists(path))
    throw std::runtime_error(
        fmt::format("{} has appeared meanwhile, and was left as it is. The result is in {}", path, part));
  os::rename_file(part, path);
}

engine::Network read_network(const std::string& path, int k) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  engine::Network network = engine::Network::from_bytes(bytes.str());
  if (network.rows.size() < engine::PatternTable::of({.k = k}).row_shapes().size())
    throw std::invalid_argument(fmt::format("{} is not a network for k={}", path, k));
  return network;
}

void play(const PlayOptions& options, const std::string& output) {
  check_can_write(output);
  std::optional<engine::Network> network;
  if (!options.network.empty()) network = read_network(options.network, options.k);
  std::vector<std::string> lines(options.games);
  in_parallel(options.games, options.threads, [&](std::size_t number) {
    const std::uint64_t seed = engine::scatter(options.seed) + number;
    lines[number] = to_line(network ? play_searched_game(options.k, *network, options.positions, seed)
                                    : play_medium_game(options.k, seed));
  });
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  write_file(output, text);
}

void fit_files(const std::vector<std::string>& paths, const FitOptions& options, const std::string& output) {
  check_can_write(output);
  std::vector<Game> games;
  for (const std::string& path : paths) std::ranges::move(read_games(path), std::back_inserter(games));
  int epoch = 0;
  const engine::Network network = fit(std::move(games), options, [&](const Errors& errors) {
    const auto ranked = static_cast<double>(errors.ranked);
    fmt::print(
        "Epoch {}, on {} positions held back: value error {:.4f}, ranking error {:.4f}, best move first {:.1f}%\n",
        ++epoch, errors.examples, errors.value / static_cast<double>(errors.examples), errors.ranking / ranked,
        100 * static_cast<double>(errors.ranked_right) / ranked);
    std::fflush(stdout);
  });
  write_file(output, network.to_bytes());
}

int run(int argc, char** argv) {
  CLI::App app("Makes the engine's networks and tunes its search.", "ttt-train");
  app.require_subcommand(1)->option_defaults()->always_capture_default();
  std::string output;

  PlayOptions playing;
  CLI::App* play_command = app.add_subcommand("play", "Play games to learn from");
  play_command->add_option("--k", playing.k, "Marks in a line")->check(CLI::Range(4, 6));
  play_command->add_option("--network", playing.network, "Without one, medium plays")->check(CLI::ExistingFile);
  play_command->add_option("--games", playing.games);
  play_command->add_option("--positions", playing.positions, "Searched for each move")
      ->check(CLI::Range(100, 10'000'000));
  play_command->add_option("--seed", playing.seed);
  play_command->add_option("--threads", playing.threads)->check(CLI::Range(1, 1'024));
  play_command->add_option("--output", output, "A new file")->required();
  play_command->callback([&] { play(playing, output); });

  FitOptions fitting;
  std::vector<std::string> paths;
  CLI::App* fit_command = app.add_subcommand("fit", "Fit a network to games");
  fit_command->add_option("games", paths, "Files that `play` wrote")->required();
  fit_command->add_option("--epochs", fitting.epochs)->check(CLI::PositiveNumber);
  fit_command->add_option("--rate", fitting.rate)->check(CLI::PositiveNumber);
  fit_command->add_option("--hindsight", fitting.hindsight)->check(CLI::Range(0.0, 1.0));
  fit_command->add_option("--seed", fitting.seed);
  fit_command->add_option("--output", output, "A new file")->required();
  fit_command->callback([&] { fit_files(paths, fitting, output); });

  TuneOptions tuning{.threads = playing.threads};
  CLI::App* tune_command =
      app.add_subcommand("tune", "Print better settings for the search, with the built-in network");
  tune_command->add_option("--pairs", tuning.pairs, "Pairs of games");
  tune_command->add_option("--positions", tuning.positions, "Searched for each move")
      ->check(CLI::Range(100, 10'000'000));
  tune_command->add_option("--seed", tuning.seed);
  tune_command->add_option("--threads", tuning.threads)->check(CLI::Range(1, 1'024));
  tune_command->callback([&] { fmt::print("{}", to_text(tune(engine::Knowledge::built_in({.k = 5}), tuning))); });

  CLI11_PARSE(app, argc, argv);
  return 0;
}

}  // namespace
}  // namespace ttt::training

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): printing the error may throw.
  try {
    return ttt::training::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "ttt-train: {}\n", error.what());
    return 1;
  }
}
