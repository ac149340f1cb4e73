#include "tools/exam/example_mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/analysis.hpp"
#include "tools/exam/perfect_play.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t examples_of_a_kind = 2;
constexpr int most_games_analysed = 4;  ///< Against each opponent.
constexpr std::uint64_t positions_a_game = 300'000;

void keep_if_new(std::vector<Mistake>& mistakes, Mistake mistake) {
  const auto is_same = [&](const Mistake& kept) { return kept.board.rows() == mistake.board.rows(); };
  if (mistakes.size() < examples_of_a_kind && std::ranges::none_of(mistakes, is_same))
    mistakes.push_back(std::move(mistake));
}

std::string row_and_column(Cell cell) { return fmt::format("row {}, column {}", cell.row, cell.col); }

}  // namespace

void ExampleMistakes::add_fault(const FaultMade& made) {
  const std::string what = made.fault.is_exception ? "raised an error" : made.fault.detail;
  keep_if_new(faults_, {made.board,
                        made.illegal_cell,
                        {},
                        fmt::format("As {} here, it {}. That loses a graded game.", letter(made.board.turn()), what),
                        true});
}

void ExampleMistakes::add_own_position(const OwnPosition& position, Cell played) {
  const Board& board = position.board;
  keep_if_new(own_positions_,
              {board, played, position.right_moves,
               fmt::format("One of your teacher's positions: {} should play {}. It played {}.", letter(board.turn()),
                           row_and_column(position.right_moves.front()), row_and_column(played))});
}

void ExampleMistakes::add_if_not_best(const MoveMade& move) {
  constexpr std::size_t most_shown = 6;
  const Mark mover = move.board.turn();
  const Points kept = points_after(move.board, mover, move.cell);
  if (other_positions_.size() == most_shown || kept == best_points(move.board, mover)) return;
  const std::vector<Cell> better = best_moves(move.board, mover);
  other_positions_.push_back(
      {move.board, move.cell, better,
       fmt::format("As {} here, it played {}, which {}. Better is {}.", letter(mover), row_and_column(move.cell),
                   kept == Points{} ? "lets the opponent force a win" : "gives up a certain win",
                   row_and_column(better.front()))});
}

void ExampleMistakes::add_puzzle(const Puzzle& puzzle, Cell played) {
  const Board& board = puzzle.game.board();
  keep_if_new(puzzles_[puzzle.theme], {board, played, puzzle.solutions,
                                       fmt::format("A puzzle: {} can {} at {}. It played {}.", letter(board.turn()),
                                                   task_of(puzzle.theme, board.rules()),
                                                   row_and_column(puzzle.solutions.front()), row_and_column(played))});
}

void ExampleMistakes::add_game(const message::Record& record, Mark own, std::size_t opening_plies, Level opponent) {
  // On 3x3, every position is tried, which shows more than its games do.
  if (is_three_by_three(record.rules) || games_[opponent].size() == examples_of_a_kind) return;
  // A tie is worth a look only against those who make mistakes.
  if ((record.result == Result::tie && opponent >= Level::medium) || ++analysed_[opponent] > most_games_analysed)
    return;
  std::vector<Move> moves;
  for (const Cell cell : record.moves) moves.push_back({cell});
  engine::Engine engine(0);
  std::vector<engine::Mistake> mistakes =
      engine::analyse(engine, record.rules, moves, {.positions = positions_a_game}, static_cast<int>(opening_plies))
          .mistakes;
  std::erase_if(mistakes,
                [&](const engine::Mistake& mistake) { return mistake.lost_from || mover_at(mistake.ply) != own; });
  if (mistakes.empty()) return;

  const engine::Mistake& last = mistakes.back();
  const auto ply = static_cast<std::size_t>(last.ply);
  Board board(record.rules);
  for (std::size_t i = 0; i < ply; ++i)
    static_cast<void>(board.set(board.turn(), moves[i].cell.row, moves[i].cell.col));
  keep_if_new(games_[opponent],
              {board,
               moves[ply].cell,
               {last.better},
               fmt::format("As {} against {}, it played {}, which {}. Better is {}.", letter(own), word(opponent),
                           row_and_column(moves[ply].cell),
                           last.missed_win ? "gives up a certain win" : "lets the opponent force a win",
                           row_and_column(last.better))});
}

std::vector<Mistake> ExampleMistakes::chosen() const {
  std::vector<Mistake> all = faults_;
  const auto add = [&](const std::vector<Mistake>& more) {
    for (const Mistake& mistake : more) {
      const auto is_same = [&](const Mistake& kept) { return kept.board.rows() == mistake.board.rows(); };
      if (std::ranges::none_of(all, is_same)) all.push_back(mistake);
    }
  };
  for (const auto& [theme, mistakes] : puzzles_) add(mistakes);
  add(own_positions_);
  add(other_positions_);
  for (const auto& [level, mistakes] : games_) add(mistakes);
  return all;
}

}  // namespace ttt::tools
