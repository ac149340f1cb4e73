// A pupil's page: one HTML file with no script, which needs nothing else and says nothing of anyone else.
#pragma once

#include "tools/grade/exam.hpp"
#include "tools/grade/grade.hpp"

namespace ttt::tools {

/// Words that are in every page, of every release.
inline constexpr std::string_view page_signature = "Graded by ttt";

std::string feedback_page(const Grade& grade, const Exam& exam);

}  // namespace ttt::tools
