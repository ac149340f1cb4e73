#include "tools/exam/exam.hpp"

#include <fmt/format.h>

#include "engine/opening.hpp"
#include "engine/position.hpp"
#include "engine/puzzles.hpp"
#include "tools/exam/bot_exam.hpp"
#include "tools/exam/console_exam.hpp"
#include "tools/exam/perfect_play.hpp"
#include "tools/runner/languages/starter_code.hpp"

namespace ttt::tools {
namespace {

Weights default_weights(const Exam& exam) {
  using enum MarkPart;
  if (exam.task == Task::game) return {{lines, 40}, {ninth, 10}, {ties, 15}, {taken, 15}, {reliable, 10}, {basics, 10}};
  Weights weights{{puzzles, 50}, {games, 50}};
  if (is_three_by_three(exam.terms.rules)) weights = {{optimal, 50}, {unbeatable, 20}, {puzzles, 15}, {games, 15}};
  if (exam.puzzles.empty()) weights.erase(puzzles);
  if (!exam.own_positions.empty()) weights[positions] = 25;
  return weights;
}

void note_project(const Project& project, Grade& grade) {
  constexpr std::size_t most_rivals_named = 5;
  grade.program = project.used.front();
  grade.language = project.language;
  if (!project.rivals.empty()) {
    std::vector<std::string> rivals = project.rivals;
    rivals.resize(std::min(rivals.size(), most_rivals_named));
    grade.notes.push_back(
        fmt::format("{} was taken for the program, and not {}.", project.entry, fmt::join(rivals, " or ")));
  }
  if (is_untouched_starter(project.files.at(grade.program), project.language))
    grade.notes.emplace_back("This is the untouched starter, which plays at random.");
}

bool has_source(const Projects& projects, Grade& grade) {
  if (const auto& project = projects.likeliest()) {
    grade.program = project->used.front();
    grade.language = project->language;
    return true;
  }
  grade.status = GradeStatus::no_program;
  grade.verdict = fmt::format("There is no source file in {}.", every_language);
  return false;
}

void note_build_failure(const Project& project, const BuildFailure& failure, Grade& grade) {
  note_project(project, grade);
  grade.status = GradeStatus::build_failed;
  grade.verdict = "Your program does not compile.";
  grade.details = failure.message;
}

std::optional<ReadyBot> ready_to_examine(const Projects& projects, const Exam& exam, ProgramBuilder& builder,
                                         Grade& grade) {
  if (!has_source(projects, grade)) return std::nullopt;
  auto ready = make_ready(projects, builder, exam.terms.rules, exam.options);
  if (!ready) {
    note_build_failure(*projects.likeliest(), ready.error(), grade);
    return std::nullopt;
  }
  note_project(*ready->project, grade);
  if (ready->responded) grade.protocol = word(ready->spec.kind);
  return std::move(*ready);
}

}  // namespace

Exam make_audition(const ExamSettings& settings) {
  Exam exam{.task = settings.task,
            .terms = settings.terms,
            .options = options_for_pupils(settings.terms, settings.start_time),
            .seed = settings.seed};
  exam.terms.clock = clock_for_pupils(settings.terms);
  const int plies = settings.opening_plies.value_or(usual_opening_plies(exam.terms.rules));
  exam.openings.emplace_back();
  while (2 * std::ssize(exam.openings) < exam.terms.games)
    exam.openings.push_back(
        engine::random_opening(exam.terms.rules, plies, engine::scatter(exam.seed) + exam.openings.size()));
  return exam;
}

Exam make_exam(const ExamSettings& settings) {
  // With few kinds of puzzle there are more of each, so that luck counts for as little.
  const int puzzles_of_each_theme = std::max(10, 30 / static_cast<int>(settings.themes.size()));
  Exam exam = make_audition(settings);
  exam.own_positions = settings.own_positions;
  // The seed is scrambled, so that no seed gives the puzzles that `ttt check` shows to pupils.
  if (exam.task == Task::bot)
    exam.puzzles = engine::make_puzzles(exam.terms.rules, exam.terms.clock, puzzles_of_each_theme,
                                        engine::scatter(exam.seed), settings.themes);
  exam.weights =
      settings.weights.empty() ? default_weights(exam) : read_weights(settings.weights, default_weights(exam));
  if (exam.task == Task::bot && !is_three_by_three(exam.terms.rules)) exam.full_scores = scores_of_a_good_player(exam);
  return exam;
}

void check_weights(const ExamSettings& settings) {
  if (settings.weights.empty()) return;
  Exam exam{.task = settings.task, .terms = settings.terms, .own_positions = settings.own_positions};
  if (exam.task == Task::bot) exam.puzzles = engine::make_puzzles(exam.terms.rules, {}, 1, 1, settings.themes);
  read_weights(settings.weights, default_weights(exam));
}

Exam make_practice(const ExamSettings& settings) {
  ExamSettings own = settings;
  own.seed = 0;
  own.terms.games = 2;
  Exam exam = make_audition(own);
  exam.puzzles = engine::practice_puzzles(exam.terms.rules, exam.terms.clock, settings.themes);
  for (const Level level : reference_players) exam.full_scores[level] = 1;
  exam.finds_level = false;
  return exam;
}

std::string describe(const Exam& exam) {
  if (exam.task == Task::game) return "The console game on 3x3";
  Terms terms = exam.terms;
  if (exam.options.grace > Millis(0)) terms.clock.reset();
  return describe(terms) + (terms.games > 1 ? " against each opponent" : "");
}

void examine(const Projects& projects, const Exam& exam, ProgramBuilder& builder, const Progress& progress,
             Grade& grade) {
  progress("building and starting");
  if (exam.task == Task::bot) {
    if (const auto ready = ready_to_examine(projects, exam, builder, grade)) examine_bot(*ready, exam, progress, grade);
    return;
  }
  if (!has_source(projects, grade)) return;
  const auto spec = builder.build(*projects.program);
  if (!spec) return note_build_failure(*projects.program, spec.error(), grade);
  note_project(*projects.program, grade);
  examine_console_game(*spec, exam.options, progress, grade);
}

std::optional<Spec> audition(const Projects& projects, const Exam& exam, ProgramBuilder& builder, Grade& grade) {
  auto ready = ready_to_examine(projects, exam, builder, grade);
  if (!ready || !can_finish_a_game(*ready, exam, grade)) return std::nullopt;
  return std::move(ready->spec);
}

}  // namespace ttt::tools
