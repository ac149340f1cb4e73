// Grades a whole folder of hand-ins, and writes the grades and the pupils' pages.
#include "tools/grade/grade_folder.hpp"

#include <fmt/format.h>

#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/sheets/zip_writer.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/output_folder.hpp"
#include "tools/grade/progress_lines.hpp"
#include "tools/grade/similarity.hpp"
#include "tools/runner/bots/tasks.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::tools {
namespace {

std::string positions_file_of(const GradeOptions& options) {
  constexpr std::size_t longest_file = std::size_t{4} << 20U;
  return options.positions.empty() ? "" : os::read_file(options.positions, longest_file);
}

Exam exam_for(const GradeOptions& options, const std::string& positions_file) {
  ExamSettings settings = options.exam;
  if (options.positions.empty()) return make_exam(settings);
  try {
    settings.own_positions = read_own_positions(positions_file, settings.terms.rules);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(options.positions + ": " + error.what());
  }
  return make_exam(settings);
}

std::vector<std::string> pages_for(const std::vector<HandIn>& hand_ins) {
  std::vector<std::string> pupils;
  for (const HandIn& hand_in : hand_ins) pupils.push_back(hand_in.pupil);
  return page_names(pupils);
}

class FolderGrader {
 public:
  FolderGrader(const GradeOptions& options, const client::Output& output)
      : options_(options),
        output_(output),
        positions_file_(positions_file_of(options)),
        exam_(exam_for(options, positions_file_)),
        hand_ins_(hand_ins_to_run(options).found),
        pages_(pages_for(hand_ins_)),
        wish_(project_wish_for(options)),
        builder_(builder_for(options)),
        entries_(hand_ins_.size()),
        fingerprints_(hand_ins_.size()) {
    if (wish_.adapter) check_adapter(*wish_.adapter, *builder_);
    folder_.emplace(options.output, options.resume);
    for (const std::string& page : pages_) folder_->check_room_for_page(page);
    settings_checksum_ = checksum_of(fmt::format(
        "{} {} {} {} {} {} {} {} {} {}", TTT_VERSION, json_of(options.exam.themes), describe(exam_),
        describe(exam_.weights), exam_.seed, exam_.options.start_time.count(), options.exam.opening_plies.value_or(-1),
        !builder_->sandboxed(), wish_.adapter ? wish_.adapter->source : "", positions_file_));
  }

  void grade_all() {
    client::warn(fmt::format("Grading {} hand-ins. {}. The weights are {}.", hand_ins_.size(), describe(exam_),
                             describe(exam_.weights)));
    ProgressLines progress;
    Tasks tasks(hand_ins_.size());
    tasks.work_on(static_cast<std::size_t>(options_.jobs.value_or(std::max(2, core_count()))), [&] {
      while (const auto index = tasks.take()) grade_one(*index, progress);
    });
  }

  void report() {
    point_out_near_copies();
    std::vector<GradeEntry> done = entries_;
    std::erase_if(done, [](const GradeEntry& entry) { return entry.is_null(); });
    const bool is_unfinished = done.size() < entries_.size();
    const std::string stopped = fmt::format("stopped after {} of {} hand-ins", done.size(), entries_.size());
    if (done.empty()) throw std::runtime_error(stopped);

    // The file comes first, since printing fails if whatever reads it has gone.
    const auto dialect = options_.semicolons ? sheets::Dialect::semicolons : sheets::Dialect::commas;
    const std::string path = folder_->write_result("grades.csv", grades_csv(done, exam_, dialect), is_unfinished);
    if (is_unfinished)
      throw std::runtime_error(
          fmt::format("{}, which are in {}. To go on, run the same command with --resume", stopped, path));
    output_.as_json(grades_json(done, exam_));
    output_.as_table(grades_table(done, exam_));
    print_remarks();
    std::cout.flush();
    client::warn(fmt::format("Wrote {}, and a page for each pupil beside it.", path));
    write_feedback_for_moodle();
    tell_what_was_not_graded();
  }

 private:
  /// Whatever goes wrong stays in this hand-in's own row.
  void grade_one(std::size_t index, ProgressLines& progress) {
    const HandIn& hand_in = hand_ins_[index];
    Grade grade{.pupil = hand_in.pupil, .hand_in = hand_in.entry};
    std::uint64_t inputs = checksum_of(hand_in.pupil + '/' + hand_in.entry + '/' + pages_[index], settings_checksum_);
    try {
      Contents contents = read_contents(hand_in.parts);
      if (!contents.read_failure.empty()) throw std::runtime_error(contents.read_failure);
      for (const auto& [path, bytes] : contents.files) inputs = checksum_of(bytes, checksum_of(path + '\0', inputs));
      const Projects projects = find_projects(std::move(contents.files), wish_);
      if (projects.likeliest()) fingerprints_[index] = fingerprint_of(*projects.likeliest());
      if (auto kept = folder_->kept_entry(inputs)) return finish(index, std::move(*kept), progress, ", as before");

      grade.notes = contents.notes;
      if (!hand_in.attempt.empty())
        grade.notes.push_back(fmt::format("The latest attempt was taken: {}.", hand_in.attempt));
      examine(
          projects, exam_, *builder_, [&](const std::string& doing) { progress.update(hand_in.pupil, doing); }, grade);
    } catch (const std::exception& error) {
      grade = {.pupil = grade.pupil,
               .status = GradeStatus::not_graded,
               .verdict = error.what(),
               .hand_in = grade.hand_in,
               .program = grade.program,
               .language = grade.language};
    }
    if (os::interrupted()) return;

    const std::lock_guard lock(files_mutex_);
    const std::string page = feedback_page(grade, exam_);
    bool has_its_page = true;
    try {
      folder_->write_page(pages_[index], page);
    } catch (const std::runtime_error& error) {
      has_its_page = false;
      grade.notes.push_back(fmt::format("Its page could not be written: {}.", error.what()));
    }
    GradeEntry entry = entry_of(grade, exam_, has_its_page ? pages_[index] : "");
    if (has_its_page && grade.status != GradeStatus::not_graded) folder_->keep_entry(inputs, entry, page);
    finish(index, std::move(entry), progress, "");
  }

  void finish(std::size_t index, GradeEntry entry, ProgressLines& progress, const char* remark) {
    const std::string& pupil = hand_ins_[index].pupil;
    const std::string status = entry["status"];
    progress.finish(pupil, fmt::format("{} of {}  {}: {}{}", ++done_, hand_ins_.size(), pupil,
                                       status == word(GradeStatus::ok) ? entry["mark"].dump() : status, remark));
    entries_[index] = std::move(entry);
  }

  void point_out_near_copies() {
    const auto copies = sheets::near_copies_among(fingerprints_);
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      for (const std::size_t other : copies[index]) {
        const bool is_one_group = hand_ins_[index].entry == hand_ins_[other].entry;
        if (!entries_[index].is_null() && !is_one_group)
          entries_[index]["similar_to"].push_back(hand_ins_[other].pupil);
      }
    }
  }

  void print_remarks() const {
    std::string remarks;
    std::set<std::set<std::string>> groups;
    for (const GradeEntry& entry : entries_) {
      const std::string name = entry["name"];
      const std::string note = entry["note"];
      if (entry["status"] != word(GradeStatus::not_graded) && !note.empty())
        remarks += fmt::format("\n{}: {}", name, note);
      std::set<std::string> group = entry["similar_to"];
      group.insert(name);
      if (group.size() > 1) groups.insert(std::move(group));
    }
    if (!remarks.empty()) output_.as_lines(remarks);
    if (!groups.empty())
      output_.as_lines("\nThese have nearly the same code. It changes no mark, and is on no pupil's page:");
    for (const std::set<std::string>& group : groups) output_.as_line("  " + joined(group, ", "));
  }

  void write_feedback_for_moodle() const {
    std::map<std::string, std::string> files;
    for (std::size_t index = 0; index < hand_ins_.size(); ++index) {
      if (hand_ins_[index].feedback_folder.empty() || entries_[index]["page"] != pages_[index]) continue;
      files[hand_ins_[index].feedback_folder + "/feedback.html"] = folder_->read_page(pages_[index]).value_or("");
    }
    if (files.empty()) return;
    client::warn(fmt::format(R"(Give {} to Moodle's "Upload multiple feedback files in a zip".)",
                             folder_->write_result("feedback.zip", sheets::zip_of(files), false)));
  }

  void tell_what_was_not_graded() const {
    std::map<std::string, std::vector<std::string>> pupils_by_cause;
    for (const GradeEntry& entry : entries_) {
      if (entry["status"] == word(GradeStatus::not_graded)) pupils_by_cause[entry["note"]].push_back(entry["name"]);
    }
    for (const auto& [cause, pupils] : pupils_by_cause)
      client::warn(fmt::format("Not graded, through no fault of theirs: {}. {}", fmt::join(pupils, ", "), cause));
    if (!pupils_by_cause.empty()) client::warn("When that is mended, run the same command with --resume.");
  }

  const GradeOptions& options_;
  const client::Output& output_;
  std::string positions_file_;
  Exam exam_;
  std::vector<HandIn> hand_ins_;
  std::vector<std::string> pages_;
  ProjectWish wish_;
  std::unique_ptr<ProgramBuilder> builder_;
  std::optional<OutputFolder> folder_;
  std::uint64_t settings_checksum_ = 0;

  // Each thread fills in its own places of these two.
  std::vector<GradeEntry> entries_;  ///< Null until the hand-in is done.
  std::vector<sheets::Fingerprint> fingerprints_;
  std::atomic<std::size_t> done_{0};
  std::mutex files_mutex_;
};

}  // namespace

void grade_folder(const GradeOptions& options, const client::Output& output) {
  FolderGrader grader(options, output);
  os::Console::get().keep_output_flowing();
  grader.grade_all();
  grader.report();
}

}  // namespace ttt::tools
