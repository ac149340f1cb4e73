// A pupil's page: one HTML file with no script, which needs nothing else and says nothing of anyone else.
#pragma once

#include "tools/exam/exam.hpp"

namespace ttt::tools {

/// A file with these words may be replaced or moved aside. Every release has written them, so they must not change.
inline constexpr std::string_view page_signature = "Graded by ttt";

std::string feedback_page(const Grade& grade, const Exam& exam);

/// The same, without the seed. With `is_practice`, it says that its examples are not from the marking.
std::string assignment_feedback_page(const Grade& grade, const Exam& exam, bool is_practice);

}  // namespace ttt::tools
