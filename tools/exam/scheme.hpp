// Turns an assignment's marking scheme, as the server keeps it, into what an exam needs.
#pragma once

#include "tools/exam/exam.hpp"

namespace ttt::tools {

// These throw std::invalid_argument or std::runtime_error, and say what is wrong with the scheme.
ExamSettings settings_in(const Scheme& scheme);
ProjectWish wish_in(const Scheme& scheme);

}  // namespace ttt::tools
