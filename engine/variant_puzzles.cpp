#include "engine/variant_puzzles.hpp"

#include <algorithm>
#include <map>

#include "common/game/quiet_game.hpp"
#include "engine/variants/line_position.hpp"
#include "engine/variants/lookahead.hpp"
#include "engine/variants/variant_solver.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint64_t positions_to_judge_a_move = 100'000;

class PuzzleJudge {
 public:
  explicit PuzzleJudge(Budget budget) : budget_(budget) {}

  /// The moves that do what the theme asks, in a position where nothing is more urgent.
  std::vector<Cell> thematic_moves(const Board& board, Theme theme) {
    const Mark mover = board.turn();
    if (theme == Theme::block || theme == Theme::stop_fork) {
      const int plies = theme == Theme::block ? 1 : 3;
      if (wins_within(board, mover, plies)) return {};
      return moves_where(board, [&](const Board& next) { return !wins_within(next, other(mover), plies); });
    }
    const int plies = theme == Theme::win ? 1 : (theme == Theme::fork ? 3 : 5);
    if (wins_within(board, mover, plies - 2) || !wins_within(board, mover, plies)) return {};
    // A slower win is no mistake, unless there is one at once.
    return moves_where(board, [&](const Board& next) {
      return wins_within(next, mover, plies - 1) || (plies > 1 && result_of(next) == win_for(mover));
    });
  }

  /// Guessing must be unlikely to solve it, and a solution must not be known to lose. A deeper puzzle must not give way
  /// to a bot that only avoids losing at once.
  bool is_fair(const Board& board, Theme theme, const std::vector<Cell>& solutions) {
    if (solutions.empty()) return false;
    const auto is_worth_a_guess = [&](const Board& next) {
      return theme < Theme::fork || !wins_within(next, next.turn(), 1);
    };
    if (solutions.size() * 2 >= moves_where(board, is_worth_a_guess).size()) return false;
    const auto loses = [&](Cell move) { return result_of(board.after(move)) == win_for(other(board.turn())); };
    return !std::ranges::all_of(solutions, loses) && !budget_.spent();
  }

  std::optional<Result> result_of(const Board& board) {
    if (board.win_or_tie()) return board.win_or_tie();
    const auto solution = solver_.solve(board, budget_.positions(positions_to_judge_a_move));
    return solution ? std::optional(solution->result) : std::nullopt;
  }

 private:
  static std::vector<Cell> moves_where(const Board& board, const auto& holds) {
    std::vector<Cell> moves = board.legal_moves();
    std::erase_if(moves, [&](Cell move) { return !holds(board.after(move)); });
    return moves;
  }

  bool wins_within(const Board& board, Mark mark, int plies) const {
    if (board.win_or_tie() || plies <= 0) return board.win_or_tie() == win_for(mark);
    constexpr std::size_t table_bytes = 4'096;
    return look_ahead(board, {.plies = plies}, budget_, table_bytes).result == win_for(mark);
  }

  Budget budget_;
  VariantSolver solver_{std::size_t{1} << 18U};
};

}  // namespace

std::optional<Puzzle> find_in_a_variant_game(Game game, Theme theme, std::set<std::uint64_t>& seen,
                                             std::mt19937_64& random, Budget budget) {
  PuzzleJudge judge(budget);
  while (const auto move = quiet_move(game.board(), random)) {
    if (budget.spent()) break;
    static_cast<void>(game.replay({*move}));
    std::vector<Cell> solutions = judge.thematic_moves(game.board(), theme);
    if (judge.is_fair(game.board(), theme, solutions) && seen.insert(LinePosition(game.board()).hash()).second)
      return Puzzle{theme, std::move(game), std::move(solutions)};
  }
  return std::nullopt;
}

std::vector<Cell> provably_best_variant_moves(const Board& board) {
  Meter meter({});
  PuzzleJudge judge((Budget(meter)));
  std::map<Points, std::vector<Cell>> by_worth;
  for (const Cell move : board.legal_moves()) {
    const auto result = judge.result_of(board.after(move));
    if (result) {
      by_worth[points_for(board.turn(), *result)].push_back(move);
      continue;
    }
    const std::vector<Cell> wins = judge.thematic_moves(board, Theme::win);
    const std::vector<Cell> blocks = judge.thematic_moves(board, Theme::block);
    return blocks.size() == 1 ? blocks : wins;
  }
  return by_worth.rbegin()->second;
}

}  // namespace ttt::engine
