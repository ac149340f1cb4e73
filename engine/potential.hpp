// The Erdős–Selfridge potential: each window that a side could still fill counts 2^-n, for the n marks that it lacks.
// An opponent who always takes the heaviest cell never lets the sum grow, so a side under 1 can never make a line.
#pragma once

#include "engine/position.hpp"

namespace ttt::engine {

class Potential {
 public:
  using Weight = std::int64_t;
  static constexpr Weight one = Weight{1} << max_side;

  explicit Potential(const Position& position) : k_(position.rules().k) {
    for (const std::vector<Square>& squares : all_windows(position.rules())) {
      Window window;
      for (const Square square : squares) {
        windows_through_[static_cast<std::size_t>(square)].push_back(windows_.size());
        if (!position.is_free(square)) ++window[position.at(square)];
      }
      windows_.push_back(window);
      for (const Mark mark : both_marks) totals_[mark] += weight(window, mark);
    }
  }

  void add(Mark mark, Square square) { change(mark, square, +1); }
  void remove(Mark mark, Square square) { change(mark, square, -1); }

  Weight total(Mark mark) const { return totals_[mark]; }

  /// What `mark` would gain by taking the cell, which is also what it would lose if the opponent did.
  Weight through(Mark mark, Square square) const {
    Weight sum = 0;
    for (const std::size_t window : windows_through_[static_cast<std::size_t>(square)])
      sum += weight(windows_[window], mark);
    return sum;
  }

 private:
  using Window = ByMark<int>;  ///< How many marks each side has in it.

  Weight weight(const Window& window, Mark mark) const {
    return window[other(mark)] > 0 ? 0 : one >> (k_ - window[mark]);
  }
  void change(Mark mark, Square square, int by) {
    for (const std::size_t number : windows_through_[static_cast<std::size_t>(square)]) {
      Window& window = windows_[number];
      for (const Mark side : both_marks) totals_[side] -= weight(window, side);
      window[mark] += by;
      for (const Mark side : both_marks) totals_[side] += weight(window, side);
    }
  }

  int k_;
  std::vector<Window> windows_;
  std::vector<std::vector<std::size_t>> windows_through_{square_count};
  ByMark<Weight> totals_;
};

}  // namespace ttt::engine
