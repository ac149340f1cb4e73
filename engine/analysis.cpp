#include "engine/analysis.hpp"

#include <cmath>
#include <utility>

#include "engine/root_search.hpp"
#include "engine/solver.hpp"
#include "engine/variants/lookahead.hpp"
#include "engine/variants/variant_solver.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint64_t positions_a_look = 40'000;
constexpr std::uint64_t positions_for_looking_back = 8 * positions_a_look;

/// An estimate is never larger than this, so that nobody takes it for a proven win.
constexpr int most_estimated_advantage = 80;
constexpr std::uint64_t positions_for_all_estimates = 150'000;
constexpr std::uint64_t most_positions_an_estimate = 3'000;
constexpr int deepest_estimate = 4;
constexpr double score_of_a_clear_lead = 1'200;

int quick_score(TranspositionTable& table, const Board& board, Budget budget) {
  if (!board.rules().is_plain()) return 2 * look_ahead(board, {.plies = deepest_estimate}, budget).score;
  Position position(board);
  if (position.count(board.turn(), Threat::five) > 0) return win_score;
  RootSearch search(position, table, Knowledge::built_in(board.rules()));
  search.deepen_to(deepest_estimate, budget);
  return search.score();
}

double noughts_lead(TranspositionTable& table, const Board& board, Budget budget) {
  if (board.win_or_tie() || board.ply() == 0) return 0;
  const int score = quick_score(table, board, budget);
  return std::tanh((board.turn() == NOUGHT ? score : -score) / score_of_a_clear_lead);
}

/// A quick estimate of O's advantage on each of a game's boards, from the empty one on.
std::vector<int> estimate_advantages(const std::vector<Board>& boards, Budget budget) {
  const std::uint64_t each = std::min(most_positions_an_estimate, positions_for_all_estimates / boards.size());
  TranspositionTable table(std::size_t{1} << 20U);
  std::vector<int> advantages;
  double previous = 0;
  for (const Board& board : boards) {
    // A shallow search favours one side and then the other, so each estimate is averaged with the last.
    const double lead = noughts_lead(table, board, budget.positions(each));
    advantages.push_back(static_cast<int>(std::lround(most_estimated_advantage * (lead + previous) / 2)));
    previous = lead;
  }
  return advantages;
}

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
    if (!board.rules().is_plain()) return outlook_in_a_variant(board);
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
  // Earlier positions are harder, so once a few in a row cannot be solved, the rest get only a brief try.
  Outlook outlook_in_a_variant(const Board& board) {
    const std::uint64_t positions = unsolved_in_a_row_ < 3 ? 10 * positions_a_look : positions_a_look / 4;
    const auto solution = variant_solver_.solve(board, budget_.positions(positions));
    unsolved_in_a_row_ = solution ? 0 : unsolved_in_a_row_ + 1;
    return solution ? Outlook{solution->result, square_of(solution->best)} : Outlook{.settled = false};
  }

  Engine& engine_;
  Budget budget_;
  ThreatSearch threats_{std::size_t{4} << 20U};
  VariantSolver variant_solver_{std::size_t{4} << 20U};
  int unsolved_in_a_row_ = 0;
};

/// What best play would give at each ply, where that is known.
using Verdicts = std::vector<std::optional<Result>>;

// Wins are looked for only on the attacker's turn. If two such turns are won, so is the defender's turn between them.
void fill_in_defenders_turns(Verdicts& verdicts, const std::vector<Mistake>& mistakes) {
  for (std::size_t ply = verdicts.size() - 1; ply-- > 1;) {
    const Result attacker_wins = win_for(other(mover_at(static_cast<int>(ply))));
    const bool had_a_defence = std::ranges::count(mistakes, static_cast<int>(ply), &Mistake::ply) > 0;
    if (!verdicts[ply] && !had_a_defence && verdicts[ply - 1] == attacker_wins && verdicts[ply + 1] == attacker_wins)
      verdicts[ply] = attacker_wins;
  }
}

/// Finds the loser's last move before the game was lost for good, unless `analysis` already has it or a later one.
std::optional<Mistake> move_lost_from(Engine& engine, const std::vector<Board>& boards, const std::vector<Move>& moves,
                                      const Verdicts& verdicts, const Analysis& analysis, const Effort& effort,
                                      int opening_plies) {
  const Mark won = winner(verdicts.back().value_or(Result::tie));
  if (won == EMPTY) return std::nullopt;
  int won_from = boards.back().ply();
  while (won_from > 0 && verdicts[static_cast<std::size_t>(won_from - 1)] == verdicts.back()) --won_from;
  const auto is_losers = [&](int ply) { return mover_at(ply) != won; };
  int ply = std::max(won_from - 1, opening_plies);
  if (!is_losers(ply)) ply += ply > opening_plies ? -1 : 1;

  // A move that the engine would have made too teaches nothing, so an earlier one is looked for. Forced
  // moves take no search, so any number of them are passed over.
  std::optional<Mistake> found;
  const std::uint64_t last_position = engine.positions() + positions_for_looking_back;
  for (; ply >= opening_plies && ply < std::ssize(moves) && engine.positions() < last_position; ply -= 2) {
    const auto is_named = [&](const Mistake& mistake) { return mistake.ply >= ply && is_losers(mistake.ply); };
    if (std::ranges::any_of(analysis.mistakes, is_named)) return std::nullopt;
    const auto index = static_cast<std::size_t>(ply);
    const Cell defence =
        engine.choose(Level::hard, boards[index], {.positions = positions_a_look, .stop = effort.stop});
    if (!found || defence != moves[index].cell) found = Mistake{.ply = ply, .better = defence, .lost_from = true};
    if (defence != moves[index].cell) break;
  }
  return found;
}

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
  Analysis analysis{.advantage = estimate_advantages(boards, budget.share(0.25))};
  Verdicts verdicts(boards.size());
  Outlook later{.settled = false};
  Outlook after = analyst.outlook_of(boards.back());
  verdicts.back() = after.result;
  for (std::size_t ply = moves.size(); std::cmp_greater(ply--, opening_plies) && analysis.complete;) {
    const Outlook before = analyst.outlook_of(boards[ply]);
    verdicts[ply] = before.result;
    if (const auto mistake = analyst.judge(boards[ply], before, after, later))
      analysis.mistakes.insert(analysis.mistakes.begin(), *mistake);
    later = std::exchange(after, before);
    analysis.complete = !budget.spent();
  }

  fill_in_defenders_turns(verdicts, analysis.mistakes);
  for (std::size_t ply = 0; ply < verdicts.size(); ++ply) {
    if (const auto verdict = verdicts[ply]) analysis.advantage[ply] = -100 * winner(*verdict);
  }
  if (const auto lost = move_lost_from(engine, boards, moves, verdicts, analysis, effort, opening_plies))
    analysis.mistakes.insert(std::ranges::upper_bound(analysis.mistakes, lost->ply, {}, &Mistake::ply), *lost);
  return analysis;
}

Evaluation evaluate(Engine& engine, const Board& board, const Effort& effort) {
  if (const auto result = board.win_or_tie()) return {.result = result, .advantage = -100 * winner(*result)};
  const Cell best = engine.choose(Level::hard, board, effort);
  Meter meter(effort);
  const Budget budget(meter);
  const int estimate = estimate_advantages({board, board.after(best)}, budget.share(0.25)).back();
  const std::optional<Result> result = Analyst(engine, budget).outlook_of(board).result;
  return {.best = best, .result = result, .advantage = result ? -100 * winner(*result) : estimate};
}

}  // namespace ttt::engine
