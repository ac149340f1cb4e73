// `ttt match`.
#pragma once

#include "apps/ttt/options.hpp"
#include "tools/match/match_files.hpp"

namespace ttt::client {

struct MatchOptions {
  std::vector<std::string> players;
  std::optional<std::uint64_t> seed;
  int opening_plies = 0;
  std::string book;
  bool gauntlet = false;
  std::string sprt;
  std::vector<std::string> info;
  int start_ms = 5000;
  int overrun_ms = 1000;
  std::optional<int> jobs;
  MatchPaths files;
  bool sandbox = false;
  bool verbose = false;
};

void run_match(const MatchOptions& options, const TermsOptions& terms, bool json);

}  // namespace ttt::client
