// What a match prints: its progress, and its results as a table or as JSON.
#pragma once

#include <set>

#include "client/session/channel.hpp"
#include "client/terminal/output.hpp"
#include "common/os/console.hpp"
#include "tools/match/match.hpp"
#include "tools/match/sprt.hpp"

namespace ttt::tools {

/// Keeps standard error informed: each fault, and how far the match has come.
class MatchProgress {
 public:
  explicit MatchProgress(std::size_t total_games) : total_games_(total_games) {}
  void note(const MatchGame& game, std::size_t games_done, const std::optional<MatchSprt>& sprt);

 private:
  std::size_t total_games_;
  bool on_terminal_ = os::Console::is_terminal(os::Standard::error);
  Instant shown_at_ = client::now();
  std::set<std::size_t> tail_shown_;
};

void print_match(const MatchPlan& plan, const MatchGames& games, const std::optional<MatchSprt>& sprt,
                 const client::Output& output);

}  // namespace ttt::tools
