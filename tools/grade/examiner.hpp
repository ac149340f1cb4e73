// Takes one hand-in through the exam.
#pragma once

#include "tools/grade/exam.hpp"
#include "tools/grade/prepare.hpp"

namespace ttt::tools {

/// Whatever goes wrong is recorded in the grade. After an interrupt the grade is incomplete, and must not be used.
Grade grade_hand_in(const HandIn& hand_in, const Exam& exam, ProgramBuilder& builder);

}  // namespace ttt::tools
