// Grades a whole folder of hand-ins, and writes the grades and the pupils' pages.
#include "tools/grade/grade_folder.hpp"

#include <fmt/format.h>

#include <iostream>

#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "engine/position.hpp"
#include "tools/grade/exam.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/grade_report.hpp"
#include "tools/runner/bots/tasks.hpp"

namespace ttt::tools {
namespace {

/// A teacher may have pasted pictures into one.
constexpr std::size_t longest_page = std::size_t{64} << 20U;
constexpr std::string_view checksum_start = "<!-- checksum ";

std::string with_checksum(const std::string& page) {
  std::uint64_t sum = 0;
  for (const char c : page) sum = engine::scatter(sum + static_cast<unsigned char>(c));
  return fmt::format("{}{}{:016x} -->\n", page, checksum_start, sum);
}

bool is_as_written(const std::string& page) {
  return page == with_checksum(page.substr(0, page.rfind(checksum_start)));
}

/// "grades.csv" becomes "grades-earlier-1.csv", or takes the next number that is free.
std::string move_aside(const std::string& path) {
  const auto dot = path.rfind('.');
  std::string kept;
  for (int number = 1; kept.empty() || os::exists(kept); ++number)
    kept = fmt::format("{}-earlier-{}{}", path.substr(0, dot), number, path.substr(dot));
  os::rename_file(path, kept);
  return kept;
}

/// The folder may hold the teacher's own files, and none of those is touched.
void check_room_for_page(const std::string& path) {
  if (!os::exists(path)) return;
  if (os::file_status(path).kind == os::FileKind::ordinary) {
    const std::string text = os::read_file(path, longest_page);
    if (text.empty() || text.find(page_signature) != std::string::npos) return;
  }
  throw std::runtime_error(path +
                           " is not a page that ttt wrote, and was left as it is. Move it, or give another --output");
}

/// An earlier page is replaced only if nobody has changed it.
void write_page(const std::string& path, const std::string& page) {
  if (os::exists(path)) {
    const std::string earlier = os::read_file(path, longest_page);
    if (earlier.empty() || earlier == page || is_as_written(earlier)) {
      os::remove_file(path);
    } else {
      client::warn("An earlier page, which may have been added to, is now in " + move_aside(path));
    }
  }
  os::write_new_file(path, with_checksum(page));
}

/// Earlier grades are kept if they differ.
void write_grades(const std::string& path, const std::string& csv) {
  if (os::exists(path)) {
    if (os::read_file(path, csv.size() + 1) == csv) return;
    client::warn("The earlier grades are now in " + move_aside(path));
  }
  os::write_new_file(path, csv);
}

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
      write_page(os::path_in(options.output, pages[*index]), feedback_page(grade, exam));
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
  write_grades(path, grades_csv(grades, exam, dialect));
  client::warn(fmt::format("Wrote {}, and a page for each pupil beside it.", path));
  tell_what_was_not_graded(grades);
}

}  // namespace ttt::tools
