#include "engine/move_picker.hpp"

#include <algorithm>
#include <climits>

#include "common/os/vectors.hpp"

namespace ttt::engine {
namespace {

constexpr int index_bits = 10;
static_assert(square_count == 1 << index_bits);
constexpr int picked = INT_MIN;

int largest_of(const std::vector<int>& numbers) {
  return os::with_widest_vectors([&] {
    int largest = picked;
    for (const int number : numbers) largest = std::max(largest, number);
    return largest;
  });
}

}  // namespace

void collect_moves(const Position& position, std::vector<Square>& squares) {
  if (position.collect_answers(squares)) return;
  const std::size_t before = squares.size();
  position.collect_contested(squares);
  if (squares.size() == before) position.collect(position.turn(), Threat::none, squares);
}

void MovePicker::begin(Square hint) {
  hint_ = hint;
  picked_ = 0;
  put_off_.clear();
  stage_ = hint == no_square ? Stage::ranking : Stage::hint;
}

std::optional<MovePicker::Pick> MovePicker::next(const Position& position, Evaluator& evaluator) {
  if (stage_ == Stage::hint) {
    stage_ = Stage::ranking;
    return Pick{hint_, 0, picked_++};
  }
  if (stage_ == Stage::ranking) rank(position, evaluator);
  while (stage_ == Stage::ranked) {
    const int best = largest_of(ranked_);
    if (best == picked) break;
    const auto index = static_cast<std::size_t>(best & (square_count - 1));
    ranked_[index] = picked;
    if (squares_[index] != hint_) return Pick{squares_[index], best_rank_ - (best >> index_bits), picked_++};
  }
  if (put_off_.empty()) return std::nullopt;
  const Pick move = put_off_.front();
  put_off_.erase(put_off_.begin());
  return move;
}

void MovePicker::put_off(Pick move) {
  move.was_put_off = true;
  put_off_.push_back(move);
}

void MovePicker::rank(const Position& position, Evaluator& evaluator) {
  stage_ = Stage::ranked;
  squares_.clear();
  collect_moves(position, squares_);
  ranked_.resize(squares_.size());
  evaluator.rank(squares_, ranked_);
  for (std::size_t index = 0; index < ranked_.size(); ++index) {
    const int rank = std::clamp(ranked_[index], -100'000, 100'000);
    ranked_[index] = (rank * square_count) + static_cast<int>(index);
  }
  best_rank_ = largest_of(ranked_) >> index_bits;
}

}  // namespace ttt::engine
