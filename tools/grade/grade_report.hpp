// A class's grades, for the terminal, for a spreadsheet and for a program.
#pragma once

#include <nlohmann/json.hpp>

#include "client/terminal/output.hpp"
#include "common/sheets/export.hpp"
#include "tools/exam/exam.hpp"

namespace ttt::tools {

/// One pupil's entry of --json. The table and the CSV file are made from these, and --resume keeps them.
using GradeEntry = nlohmann::ordered_json;

/// Its `similar_to` is empty.
GradeEntry entry_of(const Grade& grade, const Exam& exam, const std::string& page);

/// The verdict and the notes, as one line.
std::string remarks_on(const Grade& grade);

client::TextGrid grades_table(const std::vector<GradeEntry>& entries, const Exam& exam);
std::string grades_csv(const std::vector<GradeEntry>& entries, const Exam& exam, sheets::Dialect dialect);
std::string grades_json(std::vector<GradeEntry> entries, const Exam& exam);

/// One for each pupil.
std::vector<std::string> page_names(const std::vector<std::string>& pupils);

}  // namespace ttt::tools
