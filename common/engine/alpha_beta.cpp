#include "common/engine/alpha_beta.hpp"

#include <algorithm>
#include <cmath>

#include "common/engine/weights.hpp"

namespace ttt::engine {
namespace {

// Depth is counted in half plies, so that a move with few alternatives can cost less than one with many.
constexpr int whole_ply = 2;
constexpr int deepest_extension = -2;
constexpr int longest_run_of_fours = 10;

/// Takes a node's moves off the shared stack when the node is left.
class Frame {
 public:
  explicit Frame(std::vector<Square>& stack) : stack_(stack), first_(stack.size()) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() { stack_.resize(first_); }

  std::span<Square> moves() { return std::span(stack_).subspan(first_); }

 private:
  std::vector<Square>& stack_;
  std::size_t first_;
};

// The table keeps a win's distance from its own position, not from the root.
int shifted(int score, int plies) {
  if (std::abs(score) < AlphaBeta::decisive) return score;
  return score > 0 ? score + plies : score - plies;
}

int late_move_reduction(int depth, int number) {
  if (depth < 2 * whole_ply || number < 2) return 0;
  const auto log = [](int value) { return static_cast<int>(std::bit_width(static_cast<unsigned>(value))); };
  return log(depth) * log(number) * weights.reduction_percent / 100;
}

}  // namespace

void AlphaBeta::collect_moves(const Position& position, std::vector<Square>& squares) {
  const Mark mover = position.turn();
  const Mark waiter = other(mover);
  if (position.count(waiter, Threat::five) > 0) return squares.push_back(position.find(waiter, Threat::five));
  if (position.count(waiter, Threat::open_four) > 0) {
    position.collect_defences(squares);
    return position.collect(mover, Threat::four, squares);
  }
  const auto first = std::ssize(squares);
  position.collect(waiter, Threat::quiet, squares);
  const auto mine_too = [&](Square square) { return position.threat(mover, square) != Threat::none; };
  squares.erase(std::remove_if(squares.begin() + first, squares.end(), mine_too), squares.end());
  position.collect(mover, Threat::quiet, squares);
  if (std::ssize(squares) == first) position.collect(mover, Threat::none, squares);
}

std::optional<int> AlphaBeta::deepen(Position& position, Budget budget, std::span<Square> moves, int depth) {
  position_ = &position;
  budget_ = budget;
  int best = -win;
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const auto number = static_cast<int>(move - moves.begin());
    const int reduction = number == 0 ? -1 : late_move_reduction(depth * whole_ply, number / 2);
    const int score = search_move(*move, {best, win}, (depth - 1) * whole_ply, reduction, 0);
    if (budget.spent()) return std::nullopt;
    if (score <= best) continue;
    best = score;
    std::rotate(moves.begin(), move, move + 1);
  }
  return best;
}

// A negative `reduction` marks the move that is expected to be best. Any other must first show, cheaply, that it is
// better.
int AlphaBeta::search_move(Square square, Window window, int depth, int reduction, int ply) {
  position_->play(square);
  const Window probe = Window{window.alpha, window.alpha + 1}.flipped();
  int score = reduction < 0 ? window.beta : -search(probe, depth - reduction, ply + 1);
  if (reduction > 0 && score > window.alpha) score = -search(probe, depth, ply + 1);
  if (reduction < 0 || (score > window.alpha && score < window.beta)) score = -search(window.flipped(), depth, ply + 1);
  position_->undo();
  return score;
}

std::optional<int> AlphaBeta::plain_score(int ply) const {
  const Mark mover = position_->turn();
  const int must_block = position_->count(other(mover), Threat::five);
  if (position_->count(mover, Threat::five) > 0) return win - ply - 1;
  if (must_block > 1) return -(win - ply - 2);
  if (must_block == 0 && position_->count(mover, Threat::open_four) > 0) return win - ply - 3;
  if (position_->free_cells() == 0) return 0;
  return std::nullopt;
}

int AlphaBeta::evaluate() const {
  const Mark mover = position_->turn();
  int score = position_->total_value(mover) - position_->total_value(other(mover)) + weights.tempo;
  for (auto kind = static_cast<std::size_t>(Threat::three); kind < static_cast<std::size_t>(Threat::five); ++kind) {
    const int mine = position_->count(mover, static_cast<Threat>(kind));
    const int theirs = position_->count(other(mover), static_cast<Threat>(kind));
    score += (mine * weights.mover_each[kind]) + (mine > 0 ? weights.mover_any[kind] : 0);
    score -= (theirs * weights.waiter_each[kind]) + (theirs > 0 ? weights.waiter_any[kind] : 0);
  }
  return std::clamp(score, -decisive / 2, decisive / 2);
}

int AlphaBeta::search(Window window, int depth, int ply) {
  if (!budget_->spend()) return 0;
  if (const auto score = plain_score(ply)) return *score;
  const Position& position = *position_;
  const Mark waiter = other(position.turn());
  if (position.count(waiter, Threat::five) > 0)
    return search_move(position.find(waiter, Threat::five), window, depth, -1, ply);
  const bool threatened = position.count(waiter, Threat::open_four) > 0;
  if (depth <= (threatened ? deepest_extension : 0)) return quiesce(window, ply);

  const bool principal = window.beta - window.alpha > 1;
  const Entry known = table_[position.hash()];
  const bool hit = known.key == position.hash();
  if (hit && !principal && known.depth >= depth) {
    const int score = shifted(known.score, -ply);
    if (known.bound == Bound::exact || (known.bound == Bound::lower) == (score >= window.beta)) return score;
  }
  if (!principal && !threatened && depth <= 3 * whole_ply && position.count(waiter, Threat::four_three) == 0 &&
      std::abs(window.beta) < decisive) {
    if (const int score = evaluate() - (weights.futility_a_depth * depth); score >= window.beta) return score;
  }

  Square best_move = no_square;
  const int best = search_moves(window, depth, ply, hit ? known.move : no_square, best_move);
  if (budget_->spent()) return 0;
  Bound bound = best >= window.beta ? Bound::lower : Bound::exact;
  if (best <= window.alpha) bound = Bound::upper;
  table_[position.hash()] = {position.hash(), static_cast<std::int16_t>(shifted(best, ply)),
                             static_cast<std::int16_t>(best_move), static_cast<std::int16_t>(depth), bound};
  return best;
}

int AlphaBeta::search_moves(Window window, int depth, int ply, Square hint, Square& best_move) {
  const Position& position = *position_;
  const Mark mover = position.turn();
  const bool threatened = position.count(other(mover), Threat::open_four) > 0;
  Frame frame(squares_);
  collect_moves(position, squares_);
  // Each move is packed under its rank, so that picking the next best is one comparison of integers.
  for (Square& square : frame.moves()) {
    const bool idle_four = position.threat(mover, square) == Threat::four;
    square += square_count * (square == hint ? 1 << 16 : position.urgency(square) / (idle_four ? 3 : 1));
  }

  int best = -(win - ply - 4);  // With no defence to an open three.
  const auto count = static_cast<int>(frame.moves().size());
  for (int number = 0; number < count; ++number) {
    const std::span rest = frame.moves().subspan(static_cast<std::size_t>(number));
    std::iter_swap(rest.begin(), std::ranges::max_element(rest));
    const Square square = rest.front() % square_count;
    const Threat threat = position.threat(mover, square);
    if (best > -decisive) {
      if (threatened ? threat == Threat::four && depth <= whole_ply
                     : number >= weights.moves_at_a_leaf + (weights.moves_a_hundred_depths * depth / 100))
        continue;
    }
    const int reduction =
        number == 0 ? -1 : (threatened && threat < Threat::four ? 0 : late_move_reduction(depth, number));
    const int cost = threatened && threat < Threat::four ? 1 : whole_ply;
    const int score = search_move(square, window, depth - cost, reduction, ply);
    if (score <= best) continue;
    best = score;
    if (score > window.alpha) best_move = square;
    window.alpha = std::max(window.alpha, score);
    if (score >= window.beta) break;
  }
  return best;
}

int AlphaBeta::quiesce(Window window, int ply) {
  const int score = evaluate();
  if (score >= window.beta) return score;
  const int forced = win_by_fours(ply, longest_run_of_fours, no_square);
  return forced != 0 ? forced : score;
}

// The score of a win by one four after another, or 0. Each four must build on the last, which keeps the search narrow.
int AlphaBeta::win_by_fours(int ply, int fours_left, Square last) {
  Position& position = *position_;
  const Mark mover = position.turn();
  if (const auto score = plain_score(ply)) return std::max(*score, 0);
  if (fours_left == 0) return 0;

  Frame frame(squares_);
  const bool must_block = position.count(other(mover), Threat::five) > 0;
  if (must_block) {
    squares_.push_back(position.find(other(mover), Threat::five));
  } else {
    position.collect(mover, Threat::four_plus, squares_);
  }
  for (std::size_t i = 0; i < frame.moves().size(); ++i) {
    const Square square = frame.moves()[i];
    const Threat threat = position.threat(mover, square);
    if (threat == Threat::open_four) return win - ply - 3;
    if (threat < Threat::four ||
        (!must_block && threat != Threat::four_three && last != no_square && direction_between(last, square) < 0))
      continue;
    if (!budget_->spend()) return 0;
    position.play(square);
    position.play(position.find(mover, Threat::five));
    const int score = win_by_fours(ply + 2, fours_left - 1, square);
    position.undo();
    position.undo();
    if (score != 0) return score;
  }
  return 0;
}

}  // namespace ttt::engine
