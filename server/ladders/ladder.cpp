#include "server/ladders/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

constexpr std::ptrdiff_t recent_games = 10;
static_assert(recent_games <= limits::listed_rating_steps);

int recent_meetings(const Ladder::Entry& entry, std::int64_t opponent) {
  const auto oldest = entry.steps.end() - std::min(recent_games, std::ssize(entry.steps));
  return static_cast<int>(std::ranges::count(oldest, entry.steps.end(), opponent, &Ladder::Step::opponent));
}

// Two games against one opponent count in full, and each further one half as much as the last, so that a run of them
// is worth about three. It is the same whoever wins: a discount on wins alone would pull the stronger player down.
double weight_after(int meetings) { return std::ldexp(1.0, -std::max(meetings - 1, 0)); }

}  // namespace

void Ladder::add(const LadderGame& game) {
  if (game.result == Result::aborted) return;
  ++games_;
  const Entry& nought = entries_[game.players.nought];
  const Entry& cross = entries_[game.players.cross];
  const double weight =
      weight_after(std::max(recent_meetings(nought, game.players.cross), recent_meetings(cross, game.players.nought)));
  const ByMark<Rating> before{nought.rating, cross.rating};
  for (const Mark mark : both_marks) {
    Entry& entry = entries_[game.players[mark]];
    const Points score = points_for(mark, game.result);
    entry.rating = after_period(before[mark], std::array{GlickoGame{before[other(mark)], score.value(), weight}});
    ++entry.games;
    entry.steps.push_back({game.game, game.ended_at, game.players[other(mark)], score, entry.rating.rating});
    if (entry.steps.size() > limits::listed_rating_steps) entry.steps.pop_front();
  }
}

}  // namespace ttt::server
