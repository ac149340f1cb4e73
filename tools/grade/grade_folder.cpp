#include "tools/grade/grade_folder.hpp"

#include <fmt/format.h>

#include <iostream>

#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "tools/grade/examiner.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/grade_files.hpp"
#include "tools/grade/grade_report.hpp"
#include "tools/runner/bots/tasks.hpp"

namespace ttt::tools {
namespace {

void print_remarks(const std::vector<Grade>& grades, const client::Output& output) {
  std::string lines;
  for (const Grade& grade : grades) {
    const std::string remarks = remarks_on(grade);
    if (grade.status != GradeStatus::not_graded && !remarks.empty())
      lines += fmt::format("\n{}: {}", grade.pupil, remarks);
  }
  if (!lines.empty()) output.as_lines(lines);
}

void tell_what_was_not_graded(const std::vector<Grade>& grades) {
  std::map<std::string, std::vector<std::string>> pupils_by_cause;
  for (const Grade& grade : grades) {
    if (grade.status == GradeStatus::not_graded) pupils_by_cause[grade.verdict].push_back(grade.pupil);
  }
  for (const auto& [cause, pupils] : pupils_by_cause)
    client::warn(fmt::format("Not graded, through no fault of theirs: {}. {}", fmt::join(pupils, ", "), cause));
}

}  // namespace

std::vector<HandIn> hand_ins_to_run(const GradeOptions& options) {
  if (os::file_status(options.folder).kind != os::FileKind::folder)
    throw std::runtime_error(options.folder +
                             " is not a folder. Unzip the hand-ins first; to try one program, see `ttt check`");
  HandIns hand_ins = find_hand_ins(options.folder, options.output);
  for (const std::string& name : hand_ins.left_out)
    client::warn(fmt::format("Left out, as it is no folder, zip file or source file: {}", name));
  if (hand_ins.found.empty()) throw std::runtime_error(options.folder + " has no hand-ins");
  if (hand_ins.found.size() == 1)
    client::warn(fmt::format("There is one hand-in: {}. If that holds the whole class's, give it as the folder.",
                             hand_ins.found.front().pupil));
  return std::move(hand_ins.found);
}

ProgramBuilder builder_for(const GradeOptions& options) {
  if (options.no_sandbox)
    std::cerr << "There is no sandbox: the hand-ins can read, change and send all that you can.\n";
  try {
    return ProgramBuilder(!options.no_sandbox);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}.\nWith --no-sandbox the hand-ins run all the same, and can read, change and send all that you can",
        error.what()));
  }
}

void grade_folder(const GradeOptions& options, const Terms& terms, const client::Output& output) {
  const Exam exam = make_exam(terms, options.opening_plies.value_or(terms.rules.k >= 5 ? 4 : 2), options.seed);
  const std::vector<HandIn> hand_ins = hand_ins_to_run(options);
  ProgramBuilder builder = builder_for(options);
  os::make_folders(options.output);
  os::Console::get().keep_output_flowing();
  std::vector<std::string> pupils;
  for (const HandIn& hand_in : hand_ins) pupils.push_back(hand_in.pupil);
  const std::vector<std::string> pages = page_names(pupils);
  for (const std::string& page : pages) check_room_for_page(os::path_in(options.output, page));

  std::cerr << fmt::format("Grading {} hand-ins: {} against each of four opponents, and {} puzzles.\n", hand_ins.size(),
                           describe(exam.terms), exam.puzzles.size());
  std::vector<Grade> grades(hand_ins.size());
  std::size_t done = 0;
  std::mutex mutex;
  Tasks tasks(hand_ins.size());
  tasks.work_on(static_cast<std::size_t>(options.jobs.value_or(std::max(2, core_count()))), [&] {
    while (const auto index = tasks.take()) {
      const Grade& grade = grades[*index] = grade_hand_in(hand_ins[*index], exam, builder);
      if (os::interrupted()) return;
      const std::lock_guard lock(mutex);
      if (const auto kept = write_page(os::path_in(options.output, pages[*index]), feedback_page(grade, exam)))
        client::warn("An earlier page, which may have been added to, is now in " + *kept);
      client::warn(fmt::format("{} of {}  {}: {}", ++done, hand_ins.size(), grade.pupil, word(grade.status)));
    }
  });
  if (os::interrupted())
    throw std::runtime_error(
        fmt::format("stopped after {} of {} hand-ins. grades.csv was not written", done, hand_ins.size()));

  output.as_json(grades_json(grades, pages, exam));
  output.as_table(grades_table(grades));
  print_remarks(grades, output);
  std::cout.flush();
  const std::string path = os::path_in(options.output, "grades.csv");
  const auto dialect = options.semicolons ? sheets::Dialect::semicolons : sheets::Dialect::commas;
  if (const auto kept = write_grades(path, grades_csv(grades, exam, dialect)))
    client::warn("The earlier grades are now in " + *kept);
  client::warn(fmt::format("Wrote {}, and a page for each pupil beside it.", path));
  tell_what_was_not_graded(grades);
}

}  // namespace ttt::tools
