#include "common/engine/analysis.hpp"

#include <utility>

#include "common/engine/solver.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint64_t positions_a_look = 40'000;

struct Outlook {
  std::optional<Result> result;  ///< With best play, if that is known.
  Square best = no_square;
  bool settled = true;  ///< With no result: whether the side to move certainly has no win by threats.
};

class Analyst {
 public:
  Analyst(Engine& engine, Budget budget) : engine_(engine), budget_(budget) {}

  Outlook outlook_of(const Board& board) {
    if (const auto result = board.win_or_tie()) return {result};
    Position position(board);
    if (position.free_cells() <= most_cells_to_solve) {
      if (const auto solution =
              Solver(position, budget_.positions(5 * positions_a_look), std::size_t{1} << 22U).solve()) {
        return {solution->result, solution->best};
      }
    }
    const auto found = threats_.find(position, budget_.positions(positions_a_look));
    return found.wins() ? Outlook{win_for(board.turn()), found.win} : Outlook{.settled = found.settled};
  }

  /// Judges the move from `board`, given the outlooks before it, after it, and after the reply.
  std::optional<Mistake> judge(const Board& board, const Outlook& before, const Outlook& after, const Outlook& later) {
    const Mark mover = board.turn();
    const bool was_winning = before.result == win_for(mover);
    if (before.result && after.result) {
      if (before.result == after.result) return std::nullopt;
      return Mistake{board.ply(), cell_of(before.best), was_winning, true};
    }
    if (was_winning && later.settled && later.result != before.result)
      return Mistake{board.ply(), cell_of(before.best), true};
    if (after.result != win_for(other(mover))) return std::nullopt;

    const Cell defence = engine_.choose(Level::hard, board,
                                        {.positions = positions_a_look, .stop = [this] { return !budget_.spend(); }});
    Board defended = board;
    static_cast<void>(defended.set(mover, defence.row, defence.col));
    const Outlook instead = outlook_of(defended);
    return instead.settled && instead.result != after.result ? std::optional(Mistake{board.ply(), defence})
                                                             : std::nullopt;
  }

 private:
  Engine& engine_;
  Budget budget_;
  ThreatSearch threats_{std::size_t{4} << 20U};
};

}  // namespace

Analysis analyse(Engine& engine, const Rules& rules, const std::vector<Move>& moves, const Effort& effort,
                 int opening_plies) {
  std::vector<Board> boards{Board(rules)};
  for (const Move& move : moves) {
    boards.push_back(boards.back());
    Board& next = boards.back();
    static_cast<void>(next.set(next.turn(), move.cell.row, move.cell.col));
  }
  Meter meter(effort);
  const Budget budget(meter);
  Analyst analyst(engine, budget);
  Analysis analysis;
  Outlook later{.settled = false};
  Outlook after = analyst.outlook_of(boards.back());
  for (std::size_t ply = moves.size(); std::cmp_greater(ply--, opening_plies) && analysis.complete;) {
    const Outlook before = analyst.outlook_of(boards[ply]);
    if (const auto mistake = analyst.judge(boards[ply], before, after, later))
      analysis.mistakes.insert(analysis.mistakes.begin(), *mistake);
    later = std::exchange(after, before);
    analysis.complete = !budget.spent();
  }
  return analysis;
}

}  // namespace ttt::engine
