// Grades a whole folder of hand-ins, and writes the grades and the pupils' pages.
#pragma once

#include "client/terminal/output.hpp"
#include "tools/grade/hand_ins.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::tools {

struct GradeOptions {
  std::string folder;
  std::string output = "grades";
  bool semicolons = false;
  std::uint64_t seed = 1;
  std::optional<int> opening_plies;
  std::optional<int> jobs;
  bool no_sandbox = false;
};

/// `terms` must have a clock. Their `games` is the number against each opponent.
void grade_folder(const GradeOptions& options, const Terms& terms, const client::Output& output);

// The finals use these two as well. Each throws std::runtime_error with advice.
std::vector<HandIn> hand_ins_to_run(const GradeOptions& options);
ProgramBuilder builder_for(const GradeOptions& options);

}  // namespace ttt::tools
