// Runs a whole match: plans it from what the user typed, plays it, keeps its files, and prints its results.
#pragma once

#include "client/terminal/output.hpp"
#include "tools/match/match_files.hpp"

namespace ttt::tools {

struct MatchOptions {
  std::vector<std::string> players;
  std::optional<int> games;          ///< For each pair of players.
  std::optional<Millis> move_limit;  ///< For each move, when the clock is a bank of time.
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

/// `terms` are those of one game. Throws std::invalid_argument if the options are wrong.
void run_match(const MatchOptions& options, const Terms& terms, const client::Output& output);

}  // namespace ttt::tools
