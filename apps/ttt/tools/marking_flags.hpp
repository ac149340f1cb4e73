// The flags that say how work is marked, which `ttt grade` and `ttt assignment create` share.
#pragma once

#include "apps/ttt/tools/exam_flags.hpp"

namespace ttt::commands {

struct MarkingFlags : ExamFlags {
  std::string weights;
  std::vector<std::string> puzzles;
  std::string positions;
  std::optional<int> openings;
  std::optional<std::uint64_t> seed;

  void add_to(cli::Command& command, const char* seed_help) {
    ExamFlags::add_to(command);
    command.add_option("--weights", "PART=N,...", weights, "The parts of the mark that count, and how much");
    command.add_list("--puzzles", "KIND,...", puzzles, "Only these kinds of puzzle, such as win,block")
        .split_at_commas()
        .one_of(words(Theme{}));
    command.add_option("--positions", "FILE", positions, "Positions of your own, as a part of the mark");
    terms.games = 20;
    command.add_option("--games", "N", terms.games, "Games against each of the four opponents (default 20)")
        .between(1, limits::series_games);
    command
        .add_option("--openings", "PLIES", openings,
                    "Moves that all but the first two games start from (default 2, or 4 if k is 5 or more)")
        .between(0, 20);
    command.add_option("--seed", "N", seed, seed_help);
  }

  /// Empty if --puzzles was not given.
  std::vector<Theme> themes() const {
    std::vector<Theme> chosen(every_theme.begin(), every_theme.end());
    std::erase_if(chosen, [&](Theme theme) { return std::ranges::count(puzzles, word(theme)) == 0; });
    return chosen;
  }

  /// Without the positions, which are still to be read. Throws std::invalid_argument.
  tools::ExamSettings marking_settings() const {
    tools::ExamSettings chosen = settings();
    chosen.weights = weights;
    chosen.opening_plies = openings;
    chosen.seed = seed.value_or(chosen.seed);
    if (!puzzles.empty()) chosen.themes = themes();
    if (chosen.task == Task::game && (!positions.empty() || !puzzles.empty()))
      throw std::invalid_argument("--positions and --puzzles are for bots, and not for --task game");
    return chosen;
  }
};

}  // namespace ttt::commands
