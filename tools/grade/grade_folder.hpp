// What `ttt grade` does with a folder of hand-ins: lists them, grades them, or seats them in a tournament.
#pragma once

#include "client/session/remote.hpp"
#include "client/terminal/output.hpp"
#include "tools/exam/exam.hpp"
#include "tools/grade/hand_ins.hpp"

namespace ttt::tools {

struct GradeOptions {
  std::string folder;
  std::optional<Platform> platform;
  std::string assignment;
  std::string adapter;  ///< The paths of the teacher's two files, or empty.
  std::string positions;
  ExamSettings exam;  ///< Its positions are read from that file.
  std::string output = "grades";
  bool semicolons = false;
  bool resume = false;
  std::optional<int> jobs;
  std::optional<SandboxKind> sandbox;  ///< By default, the first that works.
};

// Each of these throws std::runtime_error with advice.

/// Writes the grades and the pupils' pages.
void grade_folder(const GradeOptions& options, const client::Output& output);

/// Shows who has which files, and runs and writes nothing. It is in dry_run.cpp.
void list_hand_ins(const GradeOptions& options, const client::Output& output);

/// Plays until the tournament is over. `admin` has the server's admin key. It is in finals.cpp.
void seat_hand_ins(const GradeOptions& options, const std::string& tournament, const client::Login& admin);

// Those begin with these, which are in setting_up.cpp.
HandIns hand_ins_to_run(const GradeOptions& options);
std::unique_ptr<ProgramBuilder> builder_for(const GradeOptions& options);
ProjectWish project_wish_for(const GradeOptions& options);

}  // namespace ttt::tools
