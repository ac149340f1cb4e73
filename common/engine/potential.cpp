#include "common/engine/potential.hpp"

namespace ttt::engine {

Potential::Potential(const Position& position) : k_(position.rules().k) {
  const Rules& rules = position.rules();
  for (int number = 0; number < rules.cells(); ++number) {
    const Cell start = rules.cell(number);
    for (const Cell step : directions) {
      if (!rules.contains({start.row + ((k_ - 1) * step.row), start.col + ((k_ - 1) * step.col)})) continue;
      Window window;
      for (int i = 0; i < k_; ++i) {
        const Square square = square_of(start) + (i * square_of(step));
        windows_through_[static_cast<std::size_t>(square)].push_back(windows_.size());
        if (!position.is_free(square)) ++window[position.at(square)];
      }
      windows_.push_back(window);
      for (const Mark mark : both_marks) totals_[mark] += weight(window, mark);
    }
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
