#include "tools/exam/likely_causes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/names.hpp"
#include "engine/puzzles.hpp"
#include "tools/exam/perfect_play.hpp"
#include "tools/exam/tally.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;

/// Fewer cases than this make no pattern.
constexpr int fewest_cases = 5;

bool is_best_for(Mark mark, const MoveMade& move) {
  return points_after(move.board, mark, move.cell) == best_points(move.board, mark);
}

bool is_best(const MoveMade& move) { return is_best_for(move.board.turn(), move); }

/// Whether its moves as `own` are often wrong, but would nearly all be right for the other mark.
bool plays_for_the_other_side(const std::vector<MoveMade>& moves, Mark own) {
  int wrong = 0;
  int wrong_for_the_other = 0;
  for (const MoveMade& move : moves) {
    if (move.board.turn() != own) continue;
    if (!is_best(move)) ++wrong;
    if (!is_best_for(other(own), move)) ++wrong_for_the_other;
  }
  return wrong >= fewest_cases && 20 * wrong_for_the_other <= wrong;
}

/// The lines that `mark` could complete with one move, each with the cell that does it.
std::map<std::size_t, Cell> lines_within_reach(const Board& board, Mark mark) {
  std::map<std::size_t, Cell> found;
  const std::string cells = cells_of(board);
  for (std::size_t line = 0; line < three_by_three_lines.size(); ++line) {
    const auto& indexes = three_by_three_lines.at(line);
    const auto* gap = std::ranges::find_if(indexes, [&](std::size_t index) { return cells[index] == '.'; });
    if (gap != indexes.end() &&
        std::ranges::count_if(indexes, [&](std::size_t i) { return cells[i] == letter(mark); }) == 2)
      found[line] = board.rules().cell(static_cast<int>(*gap));
  }
  return found;
}

/// How it did where one move was plainly needed: to complete its one line, or else to block the opponent's.
struct PlainMoves {
  Tally wins;
  Tally blocks;
  std::array<Tally, three_by_three_lines.size()> by_line{};
};

PlainMoves plain_moves_among(const std::vector<MoveMade>& moves) {
  PlainMoves plain;
  for (const MoveMade& move : moves) {
    const Mark mover = move.board.turn();
    const auto own = lines_within_reach(move.board, mover);
    const auto urgent = own.empty() ? lines_within_reach(move.board, other(mover)) : own;
    if (urgent.size() != 1 || best_moves(move.board, mover) != std::vector{urgent.begin()->second}) continue;
    (own.empty() ? plain.blocks : plain.wins).add(is_best(move));
    plain.by_line.at(urgent.begin()->first).add(is_best(move));
  }
  return plain;
}

bool is_often_missed(const Tally& tally) { return tally.missed() >= fewest_cases && 4 * tally.missed() >= tally.of; }
bool is_nearly_always_right(const Tally& tally) { return tally.of >= fewest_cases && 20 * tally.missed() <= tally.of; }

std::optional<std::string> overlooked_lines(const PlainMoves& plain) {
  std::vector<std::string_view> overlooked;
  Tally others;
  for (std::size_t line = 0; line < plain.by_line.size(); ++line) {
    const Tally& tally = plain.by_line.at(line);
    if (is_often_missed(tally)) {
      overlooked.push_back(name_of_line(line));
    } else {
      others = {others.solved + tally.solved, others.of + tally.of};
    }
  }
  if (overlooked.empty() || overlooked.size() > 3 || 8 * others.missed() > others.of) return std::nullopt;
  return fmt::format("It seems to overlook {}. Check how it tests for a win.", joined(overlooked, ", and "));
}

}  // namespace

std::optional<std::string> likely_cause_of(const std::vector<MoveMade>& moves) {
  Tally choices;  // Where some moves are better than others.
  for (const MoveMade& move : moves) {
    if (best_moves(move.board, move.board.turn()).size() < move.board.legal_moves().size()) choices.add(is_best(move));
  }
  if (choices.missed() < fewest_cases) return std::nullopt;
  if (plays_for_the_other_side(moves, NOUGHT)) {
    return "It seems to assume that X moves first: as O, it plays the move that would be best for X. Here O moves "
           "first, "
           "so use the mark that you are given, and do not count the marks.";
  }
  if (plays_for_the_other_side(moves, CROSS))
    return "It seems to assume that it is always O: as X, it plays the move that would be best for O. Use the mark "
           "that you are given.";
  if (10 * choices.solved <= choices.of)
    return "It nearly always chooses a bad move. A minimum and a maximum may have changed places, or a score may have "
           "the wrong sign.";

  const PlainMoves plain = plain_moves_among(moves);
  if (auto cause = overlooked_lines(plain)) return cause;
  if (is_nearly_always_right(plain.wins) && is_often_missed(plain.blocks))
    return "It takes a win, but does not seem to block the opponent's.";
  if (is_nearly_always_right(plain.blocks) && is_often_missed(plain.wins))
    return "It blocks, but often misses a win of its own. Look for a win before you look for a block.";
  if (plain.wins.missed() + plain.blocks.missed() == 0 && 50 * choices.missed() >= choices.of)
    return "It wins and blocks, but does not seem to look far enough ahead to see two threats coming at once.";
  return std::nullopt;
}

std::vector<std::string> remarks_on_speed(const Observations& seen, const Rules& rules, const BotOptions& options) {
  std::vector<std::string> remarks;
  const char* cost = options.grace > 0ms ? " That cost it nothing." : "";
  if (seen.start_time > 5s) remarks.emplace_back("It is slow to start: that took over 5 s.");
  if (is_three_by_three(rules) && seen.slowest_move > 500ms && seen.ply_of_slowest_move <= 1 &&
      seen.time < seen.slowest_move * std::ssize(seen.moves) / 10) {
    remarks.push_back(
        fmt::format("Its first move is slow, as when a search is not pruned.{} Alpha-beta pruning, or remembering the "
                    "positions that "
                    "it has seen, would make it many times faster.",
                    cost));
  } else if (seen.slowest_move > 1s && options.grace > 0ms) {
    remarks.push_back(fmt::format("It is slow: a move took over the 1 s that it was told it had.{}", cost));
  }
  return remarks;
}

}  // namespace ttt::tools
