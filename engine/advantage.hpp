// A quick estimate of who stands better, for drawing a game's course.
#pragma once

#include <vector>

#include "common/game/board.hpp"
#include "engine/budget.hpp"

namespace ttt::engine {

/// An estimate is never larger than this, so that nobody takes it for a proven win.
inline constexpr int most_estimated_advantage = 80;

/// O's advantage on each of a game's boards, from the empty one on.
std::vector<int> estimate_advantages(const std::vector<Board>& boards, Budget budget);

}  // namespace ttt::engine
