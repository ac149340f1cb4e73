// A pupil's page: one HTML file with no script, which needs nothing else and says nothing of anyone else.
#pragma once

#include "client/grading/exam.hpp"
#include "client/grading/grade.hpp"

namespace ttt::client {

std::string feedback_page(const Grade& grade, const Exam& exam);

}  // namespace ttt::client
