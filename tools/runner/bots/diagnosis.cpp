#include "tools/runner/bots/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::tools {

Diagnosis explain_fault(const Spec& spec, const Fault& fault, Millis move_time, Millis start_time) {
  const std::string what = "Your program " + fault.detail + '.';
  const std::string tail = fault.error_tail.empty() ? "" : "\nThe end of its standard error:\n" + fault.error_tail;
  const std::string debugging =
      "Standard output is only for moves. Print debugging text to standard error instead: "
      "print(..., file=sys.stderr) in Python, System.err in Java, console.error in JavaScript.";
  if (fault.held_back) {
    return {"not_flushed", what,
            "Flush after each move: print(row, col, flush=True) in Python, System.out.flush() in Java, fflush(stdout) "
            "in C. And answer as soon as the board is read, without waiting for the input to end."};
  }
  switch (fault.reason) {
    case Reason::time:
      return {
          "too_slow", what,
          fmt::format("It is too slow, or it is stuck: it has {} ms a move, and {:g} s more only for its first after "
                      "starting. Look for an endless loop, or for a read of more lines than it is sent.{}",
                      move_time.count(), static_cast<double>(start_time.count()) / 1000, tail)};
    case Reason::flood: return {"flood", what, "Look for a loop that prints for ever. " + debugging};
    case Reason::illegal: return {"not_a_move", what, spec.kind == Spec::Kind::tcp ? "" : debugging};
    case Reason::resign: return {"resigned", what, "It should answer with a move."};
    default:
      return {"crash", what,
              "That counts as a crash. It must keep running, and answer each position that it is sent." + tail};
  }
}

std::optional<Diagnosis> explain_moves(const std::vector<MoveMade>& moves) {
  const auto legal = [](const Board& board, Cell cell) {
    return board.rules().contains(cell) && board.at(cell) == EMPTY;
  };
  const auto all_legal_as = [&](int from, bool swapped) {
    return std::ranges::all_of(moves, [&](const MoveMade& move) {
      const Cell cell{std::max(move.cell.row, -1) - from, std::max(move.cell.col, -1) - from};
      return legal(move.board, swapped ? Cell{cell.col, cell.row} : cell);
    });
  };
  const auto wrong = std::ranges::find_if(moves, [&](const MoveMade& move) { return !legal(move.board, move.cell); });
  if (wrong == moves.end()) return std::nullopt;

  const bool on_board = wrong->board.rules().contains(wrong->cell);
  const std::string example =
      fmt::format("On this board it {}.\n{}",
                  illegal_move(wrong->cell, on_board ? Refusal::occupied : Refusal::out_of_range).detail,
                  display_board(wrong->board));
  const std::string from_one =
      "Your program is counting from 1. Rows and columns count from 0, so the top left cell is 0 0.";
  const std::string swapped =
      "Your program has the row and column swapped. The row counts down from the top, and the column across from the "
      "left.";
  if (all_legal_as(1, false)) return Diagnosis{"counts_from_one", from_one, example};
  if (all_legal_as(0, true)) return Diagnosis{"swapped", swapped, example};
  if (all_legal_as(1, true)) return Diagnosis{"counts_from_one", from_one, swapped + '\n' + example};
  if (on_board)
    return Diagnosis{"taken_cell", "Your program plays in taken cells. Choose only among the free ones.", example};
  return Diagnosis{"off_board",
                   "Your program plays off the board. " + explain(Refusal::out_of_range, wrong->board.rules()),
                   example};
}

}  // namespace ttt::tools
