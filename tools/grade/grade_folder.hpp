// `ttt grade`.
#pragma once

#include "apps/ttt/options.hpp"
#include "tools/grade/hand_ins.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::client {

struct GradeOptions {
  std::string folder;
  std::string output = "grades";
  bool semicolons = false;
  std::uint64_t seed = 1;
  std::optional<int> opening_plies;
  std::optional<int> jobs;
  bool no_sandbox = false;
};

void grade(const GradeOptions& options, const TermsOptions& terms, bool json);

/// Seats the hand-ins in a server's tournament, and plays until it is over. `admin` has the server's admin key.
void seat_hand_ins(const GradeOptions& options, const std::string& tournament, const Login& admin);

// What the two share. Each throws std::runtime_error with advice.
std::vector<HandIn> hand_ins_to_run(const GradeOptions& options);
Workshop workshop_for(const GradeOptions& options);

}  // namespace ttt::client
