// The hand-ins in a folder, and whose they are, from the names that Moodle, Google Classroom, Canvas and Blackboard
// give.
#pragma once

#include "tools/runner/languages/contents.hpp"

namespace ttt::tools {

struct HandIn {
  std::string pupil;  ///< No two are the same.
  std::vector<SourcePath> parts;
};

struct HandIns {
  std::vector<HandIn> found;          ///< In alphabetical order.
  std::vector<std::string> left_out;  ///< The names of files that are nobody's program.
};

/// `output` is the folder for the grades, which is no hand-in if it lies among them.
HandIns find_hand_ins(const std::string& folder, const std::string& output);

}  // namespace ttt::tools
