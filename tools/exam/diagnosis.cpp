#include "tools/exam/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::tools {
namespace {

double in_seconds(Millis time) { return static_cast<double>(time.count()) / 1000; }

Diagnosis explain_exception(const FaultMade& made) {
  const Fault& fault = made.fault;
  std::string advice = fault.source_line.empty() ? "" : "That line is: " + fault.source_line + '\n';
  advice += fmt::format("It was {}'s turn on this board:\n{}\n{}", letter(made.board.turn()), display_board(made.board),
                        fault.error_tail);
  return {"crash", "Your program " + fault.detail + '.',
          fault.lacking.empty() ? advice : fault.lacking + '\n' + advice};
}

Diagnosis explain_fault(const Spec& spec, const Fault& fault, Millis move_time, const BotOptions& options) {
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
          fmt::format("It is too slow, or it is stuck: it has {:g} s for a move, and {:g} s to start in. Look for an "
                      "endless loop, or a search that goes too deep{}.{}",
                      in_seconds(move_time + (options.grace * spec.slowness)), in_seconds(options.start_time),
                      spec.kind == Spec::Kind::text ? ", or a read of more lines than it is sent" : "", tail)};
    case Reason::flood: return {"flood", what, "Look for a loop that prints for ever. " + debugging};
    case Reason::illegal:
      if (spec.kind == Spec::Kind::function)
        return {"not_a_move", what, "It must return a row and a column, as two whole numbers, in every case."};
      return {"not_a_move", what, spec.kind == Spec::Kind::tcp ? "" : debugging};
    case Reason::resign: return {"resigned", what, "It should answer with a move."};
    default:
      return {"crash", what,
              "That counts as a crash. It must keep running, and answer each position that it is sent." + tail};
  }
}

std::optional<Diagnosis> explain_moves(const std::vector<MoveMade>& moves) {
  const auto all_legal_as = [&](int from, bool swapped) {
    return std::ranges::all_of(moves, [&](const MoveMade& move) {
      const Cell cell{std::max(move.cell.row, -1) - from, std::max(move.cell.col, -1) - from};
      return move.board.is_legal(swapped ? Cell{cell.col, cell.row} : cell);
    });
  };
  const auto wrong = std::ranges::find_if(moves, [](const MoveMade& move) { return !move.board.is_legal(move.cell); });
  if (wrong == moves.end()) return std::nullopt;

  const Refusal refusal = wrong->board.check(wrong->board.turn(), wrong->cell).value();
  const std::string example =
      fmt::format("On this board it {}.\n{}", illegal_move(wrong->cell, refusal).detail, display_board(wrong->board));
  const std::string from_one =
      "Your program is counting from 1. Rows and columns count from 0, so the top left cell is 0 0.";
  const std::string swapped =
      "Your program has the row and column swapped. The row counts down from the top, and the column across from the "
      "left.";
  if (all_legal_as(1, false)) return Diagnosis{"counts_from_one", from_one, example};
  if (all_legal_as(0, true)) return Diagnosis{"swapped", swapped, example};
  if (all_legal_as(1, true)) return Diagnosis{"counts_from_one", from_one, swapped + '\n' + example};
  const char* forfeit = "A server lets a bot try again, but in a match or a graded game such a move loses the game.";
  if (refusal == Refusal::not_allowed) {
    return Diagnosis{
        "not_allowed",
        "Your program plays in free cells that this game's rules do not allow. Choose only among the legal moves.",
        example + wrong->board.rule_set().where_to_play(wrong->board, wrong->cell) +
            "\nA function gets them as `legal` in a fourth parameter, `game`. A text program gets them on its first "
            "line, and a tcp program in each state.\n" +
            forfeit};
  }
  if (refusal == Refusal::occupied) {
    return Diagnosis{"taken_cell", "Your program plays in taken cells. Choose only among the free ones.",
                     example + forfeit};
  }
  return Diagnosis{"off_board",
                   "Your program plays off the board. " + explain(Refusal::out_of_range, wrong->board, wrong->cell),
                   example + forfeit};
}

/// For a program that never moved, and may never have been meant to be run as one.
std::string advice_on_the_function(const ReadyBot& ready) {
  if (ready.responded || ready.project == nullptr || support_for(ready.project->language).function.empty()) return "";
  return fmt::format(
      "\nIt was run as a whole program, because it does not define this function: {}\n"
      "If the assignment asks for another function, it needs the teacher's --adapter.",
      support_for(ready.project->language).function);
}

}  // namespace

std::optional<Diagnosis> diagnose(const ReadyBot& ready, const std::optional<FaultMade>& chief_fault,
                                  const std::vector<MoveMade>& moves, const Terms& terms, const BotOptions& options) {
  if (!chief_fault && !ready.timed_out) return explain_moves(moves);
  const Fault fault = chief_fault ? chief_fault->fault : Fault{Reason::time, "did not move in time"};
  Diagnosis diagnosis = fault.is_exception ? explain_exception(*chief_fault)
                                           : explain_fault(ready.spec, fault, terms.clock.value().initial, options);
  if (moves.empty()) diagnosis.advice += advice_on_the_function(ready);
  return diagnosis;
}

}  // namespace ttt::tools
