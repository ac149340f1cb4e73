#include "tools/runner/bots/puzzles.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "engine/solver.hpp"

namespace ttt::tools {
namespace {

using engine::Position;
using engine::Square;
using engine::Threat;

constexpr int games_a_puzzle = 300;
constexpr int most_cells_to_judge = 13;
constexpr std::uint64_t positions_a_judgement = 50'000;

/// The cells that do what the theme asks, in a position where nothing is more urgent.
std::vector<Square> thematic_moves(const Position& position, Theme theme) {
  const Mark mover = position.turn();
  const int own_wins = position.count(mover, Threat::five);
  const int threats = position.count(other(mover), Threat::five);
  std::vector<Square> squares;
  if (theme == Theme::win) position.collect(mover, Threat::five, squares);
  if (theme == Theme::block && own_wins == 0 && threats == 1) position.collect(other(mover), Threat::five, squares);
  if (theme == Theme::fork && own_wins == 0 && threats == 0) position.collect(mover, Threat::open_four, squares);
  return squares;
}

/// The mover's points after that move, with best play. On a large board they are known only if a loss can be proven.
std::optional<Points> worth_of(Position& position, Square square) {
  const Mark mover = position.turn();
  if (position.threat(mover, square) == Threat::five) return points_for(mover, win_for(mover));
  engine::Meter meter({.positions = positions_a_judgement});
  const bool small = position.free_cells() <= most_cells_to_judge;
  std::optional<Points> worth;
  position.play(square);
  if (small) {
    if (const auto solution = engine::Solver(position, engine::Budget(meter), std::size_t{1} << 18U).solve())
      worth = points_for(mover, solution->result);
  } else if (engine::ThreatSearch(std::size_t{1} << 18U)
                 .find(position, engine::Budget(meter).positions(2'000))
                 .wins()) {
    worth = Points{};
  }
  position.undo();
  return worth;
}

bool is_fair_puzzle(Position& position, const std::vector<Square>& solutions) {
  if (solutions.empty() || std::ssize(solutions) * 2 >= position.free_cells()) return false;
  const std::optional<Points> best = worth_of(position, solutions.front());
  if (best == Points{}) return false;
  if (position.free_cells() > most_cells_to_judge) return true;
  return std::ranges::all_of(position.free_squares(), [&](Square square) {
    return std::ranges::count(solutions, square) > 0 || worth_of(position, square) < best;
  });
}

/// A random move that does not win. With `building`, it prefers one that adds to the mover's own lines.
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
    if (!square || game.replay({engine::cell_of(*square)}) || game.outcome()) break;
    position.play(*square);
    const std::vector<Square> solutions = thematic_moves(position, theme);
    if (solutions.empty() || !seen.insert(position.hash()).second || !is_fair_puzzle(position, solutions)) continue;
    Puzzle puzzle{theme, std::move(game)};
    for (const Square solution : solutions) puzzle.solutions.push_back(engine::cell_of(solution));
    return puzzle;
  }
  return std::nullopt;
}

}  // namespace

Game quiet_game(const Rules& rules, const std::optional<TimeControl>& clock, int plies, std::uint64_t seed) {
  Game game(rules, clock);
  std::mt19937_64 random(seed);
  Position position(game.board());
  while (game.board().ply() < plies) {
    const auto square = harmless_move(position, false, random);
    if (!square || game.replay({engine::cell_of(*square)})) break;
    position.play(*square);
  }
  return game;
}

std::string_view task_of(Theme theme) {
  switch (theme) {
    case Theme::win: return "win in one move";
    case Theme::block: return "block the opponent's win";
    case Theme::fork: break;
  }
  return "make two threats at once";
}

std::vector<Puzzle> make_puzzles(const Rules& rules, const std::optional<TimeControl>& clock, int of_each,
                                 std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::set<std::uint64_t> seen;
  std::vector<Puzzle> puzzles;
  for (const Theme theme : all_themes) {
    int found = 0;
    for (int games = 0; found < of_each && games < of_each * games_a_puzzle; ++games) {
      auto puzzle = find_in_a_game(Game(rules, clock), theme, seen, random);
      if (!puzzle) continue;
      puzzles.push_back(std::move(*puzzle));
      ++found;
    }
  }
  return puzzles;
}

}  // namespace ttt::tools
