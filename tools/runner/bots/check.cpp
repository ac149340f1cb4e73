#include "tools/runner/bots/check.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/protocol/names.hpp"

namespace ttt::tools {
namespace {

constexpr int probes = 10;
constexpr int puzzles_of_each_theme = 5;

CheckResult mark_puzzles(const std::vector<Puzzle>& puzzles, const std::vector<MoveMade>& moves) {
  CheckResult result;
  int solved = 0;
  std::string first_miss;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const Puzzle& puzzle = puzzles[i];
    const auto& [board, cell] = moves[probes + i];
    Tally& tally = result.puzzles[puzzle.theme];
    ++tally.of;
    if (puzzle.is_solved_by(cell)) {
      ++tally.solved;
      ++solved;
    } else if (first_miss.empty()) {
      first_miss = fmt::format("\nHere {} could {} with {} {}, but your program played {} {}.\n{}",
                               letter(board.turn()), task_of(puzzle.theme), puzzle.solutions.front().row,
                               puzzle.solutions.front().col, cell.row, cell.col, display_board(board));
    }
  }
  Diagnosis& diagnosis = result.diagnosis;
  if (first_miss.empty()) {
    diagnosis.verdict = fmt::format(
        "All is well: it made a legal move in each of {} positions, and solved all {} puzzles.", probes, solved);
    return result;
  }
  diagnosis.verdict =
      fmt::format("Your program runs and makes legal moves, but solved only {} of {} puzzles.", solved, puzzles.size());
  for (const auto& [theme, tally] : result.puzzles)
    diagnosis.advice += fmt::format("  {} of {}: {}\n", tally.solved, tally.of, task_of(theme));
  diagnosis.advice += first_miss;
  return result;
}

}  // namespace

std::string CheckResult::json() const {
  nlohmann::ordered_json report{{"ok", diagnosis.problem.empty()},
                                {"problem", diagnosis.problem},
                                {"explanation", printable_lines(diagnosis.explanation())}};
  for (const auto& [theme, tally] : puzzles)
    report["puzzles"][std::string(word(theme))] = {{"solved", tally.solved}, {"of", tally.of}};
  return report.dump();
}

CheckResult check_bot(const Spec& spec, const Rules& rules, Millis move_time) {
  const TimeControl clock = TimeControl::each_move(move_time);
  // Most are nearly full, so that a wrong convention cannot hit a free cell by luck. The two openings, where a search
  // is slowest, come last, since the first move has extra time.
  std::vector<Game> games;
  for (int number = 0; number < probes; ++number) {
    const int plies = number >= probes - 2 ? number % 2 : rules.cells() - 1 - (number % 2);
    games.push_back(quiet_game(rules, clock, plies, static_cast<std::uint64_t>(number)));
  }
  const std::vector<Puzzle> puzzles = make_puzzles(rules, clock, puzzles_of_each_theme, 0);
  for (const Puzzle& puzzle : puzzles) games.push_back(puzzle.game);

  const BotOptions options{.excuse_busy_machine = true};
  const auto bot = make_bot(spec, options);
  std::vector<MoveMade> moves;
  for (const Game& game : games) {
    const auto answer = ask_for_move(*bot, game, std::ssize(moves) + 1);
    if (!answer) return {explain_fault(spec, answer.error(), move_time, options.start_time)};
    moves.push_back({game.board(), answer->cell});
  }
  if (auto diagnosis = explain_moves(moves)) return {std::move(*diagnosis)};
  return mark_puzzles(puzzles, moves);
}

}  // namespace ttt::tools
