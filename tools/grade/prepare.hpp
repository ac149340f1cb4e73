// Turns a hand-in into a program that is ready to play.
#pragma once

#include "tools/grade/grade.hpp"
#include "tools/grade/hand_ins.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::tools {

struct ReadyProgram {
  Spec spec;
  bool responded = false;  ///< Whether it answered when it was started to find its protocol.
};

/// Notes in `grade` what it finds, and the status if there is no program to run. Throws std::runtime_error for what is
/// not the pupil's fault.
std::optional<ReadyProgram> prepare_hand_in(const HandIn& hand_in, ProgramBuilder& builder, const Terms& terms,
                                            Grade& grade);

}  // namespace ttt::tools
