// A class's grades, for the terminal, for a spreadsheet and for a program.
#pragma once

#include "client/terminal/output.hpp"
#include "common/sheets/export.hpp"
#include "tools/grade/exam.hpp"

namespace ttt::tools {

/// The verdict and the notes, as one line.
std::string remarks_on(const Grade& grade);

client::TextGrid grades_table(const std::vector<Grade>& grades);
std::string grades_csv(const std::vector<Grade>& grades, const Exam& exam, sheets::Dialect dialect);

/// `pages` has the name of each one's page.
std::string grades_json(const std::vector<Grade>& grades, const std::vector<std::string>& pages, const Exam& exam);

/// One for each pupil, safe on every system, and no two the same in any case of letters.
std::vector<std::string> page_names(const std::vector<std::string>& pupils);

}  // namespace ttt::tools
