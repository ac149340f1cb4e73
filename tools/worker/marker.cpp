#include "tools/worker/marker.hpp"

#include "common/os/interrupts.hpp"
#include "common/protocol/codec.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/protocol/limits.hpp"
#include "tools/exam/scheme.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/grade_report.hpp"
#include "tools/grade/similarity.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t longest_note = 2'000;

// A program can put any position that it has seen into what it prints or raises. So the pupil gets only numbers from
// the marking, and all else from the practice.
Grade with_examples_from(Grade marked, const Grade& practice) {
  const bool failed_only_in_secret = !marked.verdict.empty() && practice.verdict.empty();
  marked.verdict = failed_only_in_secret
                       ? "Your program failed in some of the marked positions, though never in practice."
                       : practice.verdict;
  marked.details = practice.details;
  marked.printed = practice.printed;
  marked.mistakes = practice.mistakes;
  return marked;
}

Marks marks_of(const Grade& grade, const Exam& exam) {
  const auto decoded =
      decode_marks(entry_of(grade, exam, "").dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  if (!decoded) throw std::logic_error(decoded.error().message);
  Marks marks = *decoded;
  marks.note = printable(marks.note.substr(0, longest_note));
  return marks;
}

std::string fingerprint_bytes(const Projects& projects) {
  if (!projects.likeliest()) return "";
  // The lowest hashes are a fair sample of a long program's.
  sheets::Fingerprint runs = fingerprint_of(*projects.likeliest());
  runs.resize(std::min(runs.size(), limits::fingerprint_runs));
  return sheets::bytes_of(runs);
}

}  // namespace

Marker::Exams Marker::exams_for(const Scheme& scheme) {
  try {
    const ExamSettings settings = settings_in(scheme);
    Exams exams{.marking = make_exam(settings), .wish = wish_in(scheme)};
    if (settings.task == Task::bot && !is_three_by_three(settings.terms.rules))
      exams.practice = make_practice(settings);
    if (exams.wish.adapter) check_adapter(*exams.wish.adapter, builder_);
    if (os::interrupted()) throw ComputerError("The worker was stopped.");
    return exams;
  } catch (const ComputerError&) {
    throw;
  } catch (const std::exception& error) {
    const std::string why = error.what();  // Any further lines would quote the teacher's own files.
    throw std::runtime_error("The assignment cannot be marked as it is set: " + why.substr(0, why.find('\n')));
  }
}

Marked Marker::mark(const Scheme& scheme, const Upload& upload, JobControl& control) {
  const auto exams = exams_.get(json_of(scheme), [&] { return exams_for(scheme); });
  Contents contents = read_upload(upload.name, upload.bytes);
  const Projects projects = find_projects(std::move(contents.files), exams->wish);
  const auto grade_in = [&](const Exam& exam, const std::string& stage) {
    Grade grade{.pupil = "Feedback", .notes = contents.notes};
    examine(projects, exam, builder_, [&](const std::string& doing) { control.note_progress(stage + doing); }, grade);
    return grade;
  };
  const auto report = [&](const Grade& marked, const Grade& shown) {
    return Marked{marks_of(marked, exams->marking), fingerprint_bytes(projects),
                  assignment_feedback_page(shown, exams->marking, exams->practice.has_value())};
  };
  if (!exams->practice) {
    const Grade marked = grade_in(exams->marking, "");
    return report(marked, marked);
  }

  const Grade practice = grade_in(*exams->practice, "practice, ");
  if (practice.never_moved || practice.status == GradeStatus::build_failed) return report(practice, practice);
  try {
    const Grade marked = grade_in(exams->marking, "");
    return report(marked, with_examples_from(marked, practice));
  } catch (const ComputerError&) {
    throw ComputerError("In one of the marked positions, it needs a library that the worker does not have.");
  }
}

}  // namespace ttt::tools
