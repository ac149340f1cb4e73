#include "tools/exam/check.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/game/quiet_game.hpp"
#include "common/protocol/names.hpp"
#include "tools/exam/console_exam.hpp"
#include "tools/exam/every_position.hpp"
#include "tools/exam/likely_causes.hpp"
#include "tools/exam/perfect_play.hpp"

namespace ttt::tools {
namespace {

constexpr int probes = 10;
constexpr Millis time_against_the_levels = std::chrono::seconds(60);

CheckResult mark_puzzles(const std::vector<Puzzle>& puzzles, const std::vector<MoveMade>& moves) {
  CheckResult result;
  int solved = 0;
  std::string first_miss;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const Puzzle& puzzle = puzzles[i];
    const auto& [board, cell] = moves[probes + i];
    result.puzzles[puzzle.theme].add(puzzle.is_solved_by(cell));
    if (puzzle.is_solved_by(cell)) {
      ++solved;
    } else if (first_miss.empty()) {
      first_miss = fmt::format("\nHere {} could {} with {} {}, but your program played {} {}.\n{}",
                               letter(board.turn()), task_of(puzzle.theme, board.rules()), puzzle.solutions.front().row,
                               puzzle.solutions.front().col, cell.row, cell.col, display_board(board));
    }
  }
  Diagnosis& diagnosis = result.diagnosis;
  if (first_miss.empty()) {
    diagnosis.verdict = fmt::format("All is well: it made a legal move in each of {} positions{}.", probes,
                                    puzzles.empty() ? "" : fmt::format(", and solved all {} puzzles", solved));
    return result;
  }
  diagnosis.verdict =
      fmt::format("Your program runs and makes legal moves, but solved only {} of {} puzzles.", solved, puzzles.size());
  for (const auto& [theme, tally] : result.puzzles)
    diagnosis.advice +=
        fmt::format("  {} of {}: {}\n", tally.solved, tally.of, task_of(theme, puzzles.front().game.board().rules()));
  diagnosis.advice += first_miss;
  return result;
}

void add_search_for_a_win(Questioner& questioner, const Terms& terms, CheckResult& result) {
  constexpr Millis longest_search = std::chrono::seconds(30);
  const std::vector<MoveMade> earlier = questioner.seen().moves;
  EveryPosition positions(questioner, terms, longest_search, [](const std::string&) {});
  for (const auto& [board, cell] : earlier) positions.note(board, cell);
  const EveryPosition::Beating beating = positions.search_for_a_win();
  if (beating.game.empty()) {
    if (!beating.is_complete) return;
    result.unbeatable = true;
    result.diagnosis.advice += "\nNo sequence of replies beats it.\n";
    return;
  }
  result.unbeatable = false;
  Diagnosis& diagnosis = result.diagnosis;
  if (diagnosis.advice.empty())
    diagnosis.verdict = "Your program runs and solves all the puzzles, but it can be beaten.";
  diagnosis.advice += "\nThis game beats it:\n";
  for (const Mistake& step : beating.game) diagnosis.advice += "  " + step.caption + '\n';

  // A pattern shows only among many moves, so it is looked for only where they are quick to get.
  EveryPosition sample(questioner, terms, longest_search / 10, [](const std::string&) {});
  for (const auto& [board, cell] : positions.moves()) sample.note(board, cell);
  sample.try_all();
  if (const auto cause = likely_cause_of(sample.moves())) diagnosis.advice += '\n' + *cause + '\n';
}

}  // namespace

std::string CheckResult::text() const {
  constexpr int most_lines_shown = 20;
  std::string all(trimmed(diagnosis.explanation()));
  if (trimmed(printed).empty()) return all;
  all += "\n\nIt printed:";
  std::istringstream lines(printed);
  std::string line;
  for (int shown = 0; shown < most_lines_shown && std::getline(lines, line); ++shown) all += "\n  " + line;
  return std::getline(lines, line) ? all + "\n  (and more)" : all;
}

std::string CheckResult::json() const {
  nlohmann::ordered_json report{{"ok", diagnosis.problem.empty()},
                                {"problem", diagnosis.problem},
                                {"explanation", printable_lines(diagnosis.explanation())}};
  for (const auto& [theme, tally] : puzzles)
    report["puzzles"][std::string(word(theme))] = {{"solved", tally.solved}, {"of", tally.of}};
  if (unbeatable) report["unbeatable"] = *unbeatable;
  if (level && level->is_measured()) report["level"] = level->number;
  report["printed"] = printable_lines(printed);
  return report.dump();
}

CheckResult check_bot(const ReadyBot& ready, Terms terms, const BotOptions& options) {
  terms.clock = clock_for_pupils(terms);
  const Rules& rules = terms.rules;
  // Most are nearly full, so that a wrong convention cannot hit a free cell by luck. The two openings, where a search
  // is slowest, come last, since the first move has extra time.
  std::vector<Game> games;
  for (int number = 0; number < probes; ++number) {
    const int plies = number >= probes - 2 ? number % 2 : rules.cells() - 1 - (number % 2);
    games.push_back(quiet_game(rules, terms.clock, plies, static_cast<std::uint64_t>(number)));
  }
  const std::vector<Puzzle> puzzles = engine::practice_puzzles(rules, terms.clock);
  for (const Puzzle& puzzle : puzzles) games.push_back(puzzle.game);

  Questioner questioner(ready.spec, options);
  const Observations& seen = questioner.seen();
  const auto problem = [&] { return diagnose(ready, seen.chief_fault, seen.moves, terms, options); };
  for (const Game& game : games) {
    if (!ready.timed_out && !seen.chief_fault) questioner.ask(game);
  }
  // The search that follows would repeat this thousands of times.
  const std::string printed = questioner.printed();
  if (const auto diagnosis = problem()) return {.diagnosis = *diagnosis, .printed = printed};

  CheckResult result = mark_puzzles(puzzles, seen.moves);
  result.printed = printed;
  if (is_three_by_three(rules)) add_search_for_a_win(questioner, terms, result);
  if (!problem()) result.level = highest_level_beaten(questioner, terms, 0, time_against_the_levels);
  if (const auto diagnosis = problem()) return {.diagnosis = *diagnosis, .printed = printed};
  result.diagnosis.advice += '\n' + result.level.value().text() + '\n';
  for (const std::string& remark : remarks_on_speed(seen, rules, options))
    result.diagnosis.advice += '\n' + remark + '\n';
  return result;
}

CheckResult check_console_game(const Spec& spec, const BotOptions& options) {
  Grade grade;
  examine_console_game(spec, options, [](const std::string&) {}, grade);
  if (grade.status != GradeStatus::ok) return {.diagnosis = {"crash", grade.verdict, grade.details}};
  const auto is_full = [](const auto& part) { return part.second.share == 1; };
  if (std::ranges::all_of(grade.parts, is_full))
    return {.diagnosis = {.verdict = "All is well: it got every game right."}};

  Diagnosis diagnosis{"wrong_game",
                      grade.verdict.empty() ? "Your program runs, but gets some games wrong." : grade.verdict};
  if (!grade.details.empty()) diagnosis.advice = grade.details + "\n\n";
  for (const auto& [part, result] : grade.parts)
    diagnosis.advice += fmt::format("  {}: {}\n", result.summary, title_of(part));
  for (const std::string& note : grade.notes) diagnosis.advice += '\n' + note + '\n';
  for (const WrongGame& game : grade.wrong_games)
    diagnosis.advice += fmt::format("\n{}. Type: {}\n{}\n", game.title, joined(game.keys, " | "), game.complaint);
  return {diagnosis};
}

}  // namespace ttt::tools
