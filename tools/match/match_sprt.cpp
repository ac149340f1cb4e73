#include "tools/match/match_sprt.hpp"

#include <algorithm>

namespace ttt::tools {
namespace {

/// Players who vary their games repeat a pair by chance, but not this often in a row.
constexpr std::size_t repeats_beyond_chance = 20;

}  // namespace

// Any opening of a book may still bring something new, so each gets another try.
MatchSprt::MatchSprt(const Sprt& test, const MatchPlan& plan)
    : test_(test), most_repeats_in_a_row_(std::max(repeats_beyond_chance, plan.book.size())) {}

// Pairs count in the order of their numbers, so that short games get no head start over long ones.
void MatchSprt::catch_up(const MatchGames& games) {
  for (; games.contains(next_game_) && games.contains(next_game_ + 1) && !is_over(); next_game_ += 2) {
    const MatchGame& first = games.at(next_game_);
    const MatchGame& second = games.at(next_game_ + 1);
    if (seen_.add_pair(first, second)) {
      const int halves = points_for(NOUGHT, first.result()).halves + points_for(CROSS, second.result()).halves;
      ++test_.pairs.at(static_cast<std::size_t>(halves));
      repeats_in_a_row_ = 0;
    } else {
      ++repeated_pairs_;
      ++repeats_in_a_row_;
    }
  }
}

}  // namespace ttt::tools
