#include "engine/potential.hpp"

namespace ttt::engine {

Potential::Potential(const Position& position) : k_(position.rules().k) {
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

Potential::Weight Potential::through(Mark mark, Square square) const {
  Weight sum = 0;
  for (const std::size_t window : windows_through_[static_cast<std::size_t>(square)])
    sum += weight(windows_[window], mark);
  return sum;
}

void Potential::change(Mark mark, Square square, int by) {
  for (const std::size_t number : windows_through_[static_cast<std::size_t>(square)]) {
    Window& window = windows_[number];
    for (const Mark side : both_marks) totals_[side] -= weight(window, side);
    window[mark] += by;
    for (const Mark side : both_marks) totals_[side] += weight(window, side);
  }
}

}  // namespace ttt::engine
