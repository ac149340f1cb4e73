// What `ttt grade` does with a folder of hand-ins: grades them, or seats them in a tournament.
#pragma once

#include "client/session/remote.hpp"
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

/// Writes the grades and the pupils' pages. `terms` must have a clock. Their `games` is the number against each
/// opponent.
void grade_folder(const GradeOptions& options, const Terms& terms, const client::Output& output);

/// Plays until the tournament is over. `admin` has the server's admin key. It is in finals.cpp.
void seat_hand_ins(const GradeOptions& options, const std::string& tournament, const client::Login& admin);

// Both begin with these two. Each throws std::runtime_error with advice.
std::vector<HandIn> hand_ins_to_run(const GradeOptions& options);
ProgramBuilder builder_for(const GradeOptions& options);

}  // namespace ttt::tools
