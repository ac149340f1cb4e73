// Makes 15x15 positions with a forced win of a known length, and proves them without trusting the engine.
#pragma once

#include <vector>

#include "common/game/board.hpp"

namespace ttt::test {

/// Positions from seeded games between `medium` players in which the side to move wins, by fours and open threes, in
/// `plies` moves of both sides and no fewer.
std::vector<Board> forced_wins(int plies, std::size_t count);

/// Whether the side to move wins within `plies` against every reply. The engine suggests the winner's moves; the
/// replies, and every judgement, come from a plain scan of the board.
bool proves_win(const Board& board, int plies);

/// Whether fours alone, with no open three, win for the side to move.
bool wins_by_fours(const Board& board, int plies);

}  // namespace ttt::test
