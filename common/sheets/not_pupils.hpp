// Recognises what exports and teachers put among the pupils: totals, notes, test accounts and staff.
#pragma once

#include <string_view>

namespace ttt::sheets {

/// A label such as "Total" or "Points Possible", a title such as "Class 7b", a comment, or a line drawn with dashes.
bool is_summary_or_note(std::string_view text);

/// "Girls: 14", in any language.
bool is_labelled_count(std::string_view text);

/// The account that a learning platform makes for its teacher to preview a course.
bool is_test_account(std::string_view name);

/// "#N/A" and the like.
bool is_spreadsheet_error(std::string_view cell);

/// A role or a status that a current pupil does not have, such as "Teacher" or "Withdrawn".
bool is_staff_or_gone(std::string_view cell);

/// A role such as "Designer", which staff have on a learning platform, but pupils may have in a project.
bool is_job(std::string_view cell);

}  // namespace ttt::sheets
