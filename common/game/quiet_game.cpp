#include "common/game/quiet_game.hpp"

#include <algorithm>

namespace ttt {

std::optional<Cell> quiet_move(const Board& board, std::mt19937_64& random) {
  std::vector<Cell> moves = board.legal_moves();
  std::ranges::shuffle(moves, random);
  const auto quiet = std::ranges::find_if(moves, [&](Cell move) { return !board.after(move).win_or_tie(); });
  return quiet != moves.end() ? std::optional(*quiet) : std::nullopt;
}

Game quiet_game(const Rules& rules, const std::optional<TimeControl>& clock, int plies, std::uint64_t seed) {
  Game game(rules, clock);
  std::mt19937_64 random(seed);
  while (game.board().ply() < plies) {
    const auto move = quiet_move(game.board(), random);
    if (!move) break;
    static_cast<void>(game.replay({*move}));
  }
  return game;
}

Game easy_game(const Rules& rules, std::uint64_t seed) {
  return quiet_game(rules, TimeControl::each_move(Millis(1000)), rules.cells() - 3, seed);
}

}  // namespace ttt
