// `ttt bot`, `ttt new`, `ttt check`, `ttt engine` and `ttt solve`.
#pragma once

#include "apps/ttt/options.hpp"

namespace ttt::client {

struct SolveOptions {
  std::string position;
  double seconds = 60;
  int memory_mib = 1024;
};

void seat_bot(const std::string& player, Login login, const PlayOptions& options);
void write_starter(const std::string& language);

/// Returns whether the program passed.
bool check(const std::string& player, const TermsOptions& terms, bool json);

void run_engine(int threads);
void solve(const SolveOptions& options, int threads, TermsOptions terms, bool json);

}  // namespace ttt::client
