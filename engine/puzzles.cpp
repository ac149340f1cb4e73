#include "engine/puzzles.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "common/os/interrupts.hpp"
#include "engine/solver.hpp"
#include "engine/variant_puzzles.hpp"

namespace ttt::engine {
namespace {

constexpr int games_a_puzzle = 300;
/// A variant's puzzles are found by searching, which on a wide board must be cut short.
constexpr std::uint64_t positions_for_a_variants_theme = 3'000'000;
constexpr int most_cells_to_judge = 13;
constexpr std::uint64_t positions_a_judgement = 50'000;

/// Whether the side to move can complete a line within two moves of its own, whatever the reply.
bool wins_in_two(const Position& position) {
  const Mark mover = position.turn();
  const int threats = position.count(other(mover), Threat::five);
  if (position.count(mover, Threat::five) > 0) return true;
  if (threats == 0) return position.count(mover, Threat::open_four) > 0;
  return threats == 1 && position.threat(mover, position.find(other(mover), Threat::five)) == Threat::open_four;
}

/// The moves after which `holds` is true.
std::vector<Square> moves_after_which(Position& position, std::vector<Square> squares, const auto& holds) {
  std::erase_if(squares, [&](Square square) {
    position.play(square);
    const bool is_kept = holds();
    position.undo();
    return !is_kept;
  });
  return squares;
}

/// Whether the side to move is threatened, and `is_lost` is true after every answer that it has.
bool has_no_defence(Position& position, const auto& is_lost) {
  std::vector<Square> answers;
  if (position.count(position.turn(), Threat::five) > 0 || !position.collect_answers(answers)) return false;
  return std::ranges::all_of(answers,
                             [&](Square answer) { return !moves_after_which(position, {answer}, is_lost).empty(); });
}

bool has_proven_win(Position& position) {
  Meter meter({.positions = 2'000});
  return ThreatSearch(std::size_t{1} << 16U).find(position, Budget(meter)).wins();
}

/// The moves that win in three, and after them any that are proven to win more slowly, since those are no mistakes.
std::vector<Square> moves_that_win_in_three(Position& position) {
  std::vector<Square> threatening;
  position.collect(position.turn(), Threat::three, threatening);
  std::vector<Square> wins = moves_after_which(
      position, threatening, [&] { return has_no_defence(position, [&] { return wins_in_two(position); }); });
  if (wins.empty()) return wins;
  std::erase_if(threatening, [&](Square square) { return std::ranges::count(wins, square) > 0; });
  for (const Square slower : moves_after_which(
           position, threatening, [&] { return has_no_defence(position, [&] { return has_proven_win(position); }); }))
    wins.push_back(slower);
  return wins;
}

/// The cells that do what the theme asks, in a position where nothing is more urgent.
std::vector<Square> thematic_moves(Position& position, Theme theme) {
  const Mark mover = position.turn();
  const int own_wins = position.count(mover, Threat::five);
  const int threats = position.count(other(mover), Threat::five);
  std::vector<Square> squares;
  if (theme == Theme::win) position.collect(mover, Threat::five, squares);
  if (theme == Theme::block && own_wins == 0 && threats == 1) position.collect(other(mover), Threat::five, squares);
  if (own_wins > 0 || threats > 0) return squares;
  if (theme == Theme::fork) position.collect(mover, Threat::open_four, squares);
  if (position.count(mover, Threat::open_four) > 0) return squares;
  const bool faces_a_fork = position.count(other(mover), Threat::open_four) > 0;
  if (theme == Theme::stop_fork && faces_a_fork)
    return moves_after_which(position, position.free_squares(), [&] { return !wins_in_two(position); });
  return theme == Theme::win_in_three ? moves_that_win_in_three(position) : squares;
}

/// The mover's points after that move, with best play. On a large board they are known only if a loss can be proven.
std::optional<Points> points_after_playing(Position& position, Square square) {
  const Mark mover = position.turn();
  if (position.threat(mover, square) == Threat::five) return points_for(mover, win_for(mover));
  Meter meter({.positions = positions_a_judgement});
  const bool small = position.free_cells() <= most_cells_to_judge;
  std::optional<Points> worth;
  position.play(square);
  if (small) {
    if (const auto solution = Solver(position, Budget(meter), std::size_t{1} << 18U).solve())
      worth = points_for(mover, solution->result);
  } else if (has_proven_win(position)) {
    worth = Points{};
  }
  position.undo();
  return worth;
}

bool is_fair_puzzle(Position& position, const std::vector<Square>& solutions) {
  if (solutions.empty() || std::ssize(solutions) * 2 >= position.free_cells()) return false;
  const std::optional<Points> best = points_after_playing(position, solutions.front());
  if (best == Points{}) return false;
  if (position.free_cells() > most_cells_to_judge) return true;
  return std::ranges::all_of(position.free_squares(), [&](Square square) {
    return std::ranges::count(solutions, square) > 0 || points_after_playing(position, square) < best;
  });
}

/// A random move that does not win. If `building`, it joins the mover's other marks where it can.
std::optional<Square> harmless_move(const Position& position, bool building, std::mt19937_64& random) {
  std::vector<Square> squares = position.free_squares();
  std::ranges::shuffle(squares, random);
  const auto threat = [&](Square square) { return position.threat(position.turn(), square); };
  std::erase_if(squares, [&](Square square) { return threat(square) == Threat::five; });
  if (squares.empty()) return std::nullopt;
  const auto builder =
      std::ranges::find_if(squares, [&](Square square) { return building && threat(square) != Threat::none; });
  return builder != squares.end() ? *builder : squares.front();
}

/// Plays at random until a position that is not in `seen` makes a puzzle.
std::optional<Puzzle> find_in_a_game(Game game, Theme theme, std::set<std::uint64_t>& seen, std::mt19937_64& random) {
  Position position(game.board());
  // Further on, a game in which nobody takes a win is too full of them to teach anything.
  while (game.board().ply() < 6 * game.board().rules().k) {
    const auto square = harmless_move(position, random() % 4 != 0, random);
    if (!square || game.replay({cell_of(*square)}) || game.outcome()) break;
    position.play(*square);
    const std::vector<Square> solutions = thematic_moves(position, theme);
    if (solutions.empty() || !seen.insert(position.hash()).second || !is_fair_puzzle(position, solutions)) continue;
    Puzzle puzzle{theme, std::move(game)};
    for (const Square solution : solutions) puzzle.solutions.push_back(cell_of(solution));
    return puzzle;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Puzzle> make_puzzles(const Rules& rules, const std::optional<TimeControl>& clock, int of_each,
                                 std::uint64_t seed, std::span<const Theme> themes) {
  std::mt19937_64 random(seed);
  std::set<std::uint64_t> seen;
  std::vector<Puzzle> puzzles;
  for (const Theme theme : every_theme) {
    if (is_three_by_three(rules) && theme > Theme::fork) break;
    if (std::ranges::count(themes, theme) == 0) continue;
    Meter meter({.positions = positions_for_a_variants_theme, .stop = os::interrupted});
    int found = 0;
    for (int games = 0; found < of_each && games < of_each * games_a_puzzle && meter.used() < 1; ++games) {
      auto puzzle = rules.is_plain() ? find_in_a_game(Game(rules, clock), theme, seen, random)
                                     : find_in_a_variant_game(Game(rules, clock), theme, seen, random, Budget(meter));
      if (!puzzle) continue;
      puzzles.push_back(std::move(*puzzle));
      ++found;
    }
  }
  return puzzles;
}

std::vector<Cell> provably_best_moves(const Board& board) {
  if (!board.rules().is_plain()) return provably_best_variant_moves(board);
  Position position(board);
  std::vector<Square> squares = thematic_moves(position, Theme::win);
  if (squares.empty()) squares = thematic_moves(position, Theme::block);
  if (position.free_cells() <= most_cells_to_judge) {
    std::map<std::optional<Points>, std::vector<Square>> by_worth;
    for (const Square square : position.free_squares())
      by_worth[points_after_playing(position, square)].push_back(square);
    if (!by_worth.contains(std::nullopt)) squares = by_worth.rbegin()->second;
  }
  std::vector<Cell> cells;
  for (const Square square : squares) cells.push_back(cell_of(square));
  return cells;
}

}  // namespace ttt::engine
