#include "engine/open_windows.hpp"

#include <algorithm>

#include "engine/position.hpp"

namespace ttt::engine {

// A window that has all the cells of a shorter one is blocked with it, and is dropped.
OpenWindows OpenWindows::after_attack(CellSet cell) const {
  OpenWindows next;
  for (const CellSet window : all()) {
    if ((window & cell) != 0) next.add(window ^ cell);
  }
  const auto shortened = next.all();
  for (const CellSet window : all()) {
    const auto is_within = [window](CellSet shorter) { return (shorter & ~window) == 0; };
    if (std::ranges::none_of(shortened, is_within)) next.add(window);
  }
  return next;
}

OpenWindows OpenWindows::after_block(CellSet cells) const {
  OpenWindows next;
  for (const CellSet window : all()) {
    if ((window & cells) == 0) next.add(window);
  }
  return next;
}

CellSet OpenWindows::drop_paired() {
  while (true) {
    std::array<CellSet, 64> in_all_its_windows;
    in_all_its_windows.fill(~CellSet{0});
    for (const CellSet window : all()) {
      for (CellSet rest = window; rest != 0; rest &= rest - 1) in_all_its_windows[number_of_first(rest)] &= window;
    }
    CellSet worth_playing = 0;
    CellSet paired = 0;
    for (CellSet rest = cells(); rest != 0; rest &= rest - 1) {
      const CellSet cell = first_of(rest);
      const CellSet as_good = in_all_its_windows[number_of_first(cell)] ^ cell;
      if (as_good == 0) worth_playing |= cell;
      for (CellSet others = as_good; others != 0; others &= others - 1)
        paired |= in_all_its_windows[number_of_first(others)] & cell;
    }
    if (paired == 0) return worth_playing;
    const auto dropped = std::ranges::remove_if(std::span(windows_.data(), count_),
                                                [paired](CellSet window) { return (window & paired) != 0; });
    count_ -= dropped.size();
  }
}

CellSet OpenWindows::first_group() const {
  CellSet group = windows_[0];
  for (CellSet before = 0; before != group;) {
    before = group;
    for (const CellSet window : all()) group |= (window & group) != 0 ? window : 0;
  }
  return group;
}

CellSet OpenWindows::cells() const {
  CellSet cells = 0;
  for (const CellSet window : all()) cells |= window;
  return cells;
}

std::int64_t OpenWindows::potential() const {
  std::int64_t sum = 0;
  for (const CellSet window : all()) sum += one >> std::popcount(window);
  return sum;
}

OpenWindows::Weights OpenWindows::weights() const {
  Weights weights{};
  for (const CellSet window : all()) {
    const std::int64_t weight = one >> std::popcount(window);
    for (CellSet rest = window; rest != 0; rest &= rest - 1) weights[number_of_first(rest)] += weight;
  }
  return weights;
}

std::uint64_t OpenWindows::hash() const {
  std::uint64_t sum = 0;
  for (const CellSet window : all()) sum += scatter(window);
  return sum;
}

}  // namespace ttt::engine
