// What every hand-in is asked, and taking one hand-in through it.
#pragma once

#include "tools/exam/grade.hpp"
#include "tools/exam/own_positions.hpp"
#include "tools/exam/questioner.hpp"
#include "tools/runner/languages/ready_bot.hpp"

namespace ttt::tools {

inline constexpr std::array reference_players{Level::random, Level::easy, Level::medium, Level::hard};

/// What the teacher chooses.
struct ExamSettings {
  Task task = Task::bot;
  Terms terms;  ///< `games` is the number against each reference player. Without a clock, slowness costs nothing.
  std::optional<Millis> start_time;
  std::optional<int> opening_plies;
  std::uint64_t seed = 1;
  std::string weights;  ///< As `read_weights` takes them, or empty for the default.
  std::vector<Theme> themes{every_theme.begin(), every_theme.end()};  ///< Of the puzzles.
  std::vector<OwnPosition> own_positions;
};

struct Exam {
  Task task = Task::bot;
  Terms terms;  ///< It has a clock, which is what a bot is told. `options.grace` may give it more.
  BotOptions options;
  std::uint64_t seed = 0;
  Weights weights;
  std::vector<Puzzle> puzzles;
  std::vector<OwnPosition> own_positions;
  std::vector<std::vector<Cell>> openings;  ///< One for each pair of games. The first is the empty board.
  bool finds_level = true;
  std::map<Level, double> full_scores;  ///< Except on 3x3: the score against each opponent that earns full marks.
};

/// Only the terms, the options and the openings, which are enough to see whether a bot can play.
Exam make_audition(const ExamSettings& settings);

/// It depends only on the settings. Throws std::invalid_argument if the weights are wrong.
Exam make_exam(const ExamSettings& settings);

/// Throws as `make_exam` does, and is quick.
void check_weights(const ExamSettings& settings);

/// A short exam on the same board, whose positions are no secret. Its puzzles are those of `ttt check` and the lab.
Exam make_practice(const ExamSettings& settings);

/// Such as "3x3, 3 in a row, 20 games against each opponent".
std::string describe(const Exam& exam);

// These two note what they find in `grade`. They throw ComputerError for what is not the pupil's fault, and
// std::runtime_error at an interrupt.

/// Builds and examines a bot or a console game.
void examine(const Projects& projects, const Exam& exam, ProgramBuilder& builder, const Progress& progress,
             Grade& grade);

/// Builds a bot, and returns it if `examine` would give it the status `ok`.
std::optional<Spec> audition(const Projects& projects, const Exam& exam, ProgramBuilder& builder, Grade& grade);

}  // namespace ttt::tools
