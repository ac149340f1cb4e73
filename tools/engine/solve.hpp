// Solves a position that the user has typed, and prints the result.
#pragma once

#include "client/terminal/output.hpp"

namespace ttt::tools {

struct SolveLimits {
  double seconds = 60;
  int memory_mib = 1024;
  int threads = 1;
};

// These throw std::invalid_argument if the text is not a position that can arise.

/// Splits a text such as "O../.X./..." into its rows.
std::vector<std::string> rows_in(std::string_view text);
/// With no rows, it solves the empty board.
void solve(const std::vector<std::string>& rows, const Rules& rules, const SolveLimits& limits,
           const client::Output& output);

}  // namespace ttt::tools
