#include "engine/shapes.hpp"

#include <algorithm>

namespace ttt::engine {
namespace {

constexpr std::array<int, shape_count> shape_appeal{0, 0, 2, 3, 4, 10, 20, 6, 43, 70, 67, 383, 600};
constexpr std::array<int, threat_count> threat_appeal{0, 0, 0, 24, 184, 0, 38, 183, 193, 0};
constexpr int fork_appeal = 8;

int count_between(ShapeSet shape_set, Shape least, Shape most) {
  int count = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const Shape shape = shape_in(shape_set, direction);
    if (shape >= least && shape <= most) ++count;
  }
  return count;
}

int count_builders(ShapeSet shape_set) { return count_between(shape_set, Shape::open_two, Shape::three); }

Threat threat_of(ShapeSet shape_set) {
  const int fours = count_between(shape_set, Shape::four, Shape::four);
  const int threes = count_between(shape_set, Shape::open_three, Shape::wide_three);
  const bool builds = count_builders(shape_set) > 0;
  if (count_between(shape_set, Shape::five, Shape::five) > 0) return Threat::five;
  if (count_between(shape_set, Shape::open_four, Shape::open_four) > 0 || fours > 1) return Threat::open_four;
  if (fours > 0 && threes > 0) return Threat::four_three;
  if (fours > 0) return builds ? Threat::four_plus : Threat::four;
  if (threes > 1) return Threat::double_three;
  if (threes > 0) return builds ? Threat::three_plus : Threat::three;
  return count_between(shape_set, Shape::started, Shape::three) > 0 ? Threat::quiet : Threat::none;
}

std::int16_t appeal_of(ShapeSet shape_set) {
  int sum = threat_appeal.at(static_cast<std::size_t>(threats()[shape_set]));
  if (count_builders(shape_set) > 1) sum += fork_appeal;
  for (int direction = 0; direction < 4; ++direction)
    sum += shape_appeal.at(static_cast<std::size_t>(shape_in(shape_set, direction)));
  return static_cast<std::int16_t>(sum);
}

template <class T>
std::vector<T> for_every_shape_set(T (*property)(ShapeSet)) {
  std::vector<T> table(std::size_t{1} << 16U);
  for (std::size_t index = 0; index < table.size(); ++index) {
    const auto shape_set = static_cast<ShapeSet>(index);
    if (count_between(shape_set, Shape::dead, Shape::five) == 4) table[index] = property(shape_set);
  }
  return table;
}

}  // namespace

const std::vector<Threat>& threats() {
  static const std::vector<Threat> table = for_every_shape_set(threat_of);
  return table;
}

int appeal(ShapeSet shape_set) {
  static const std::vector<std::int16_t> table = for_every_shape_set(appeal_of);
  return table[shape_set];
}

// Looks at each window of k cells through `at` that could still become a line.
Shape classify(const Rules& rules, Line line, int at) {
  const int k = rules.k;
  const std::uint64_t own = line.own | (std::uint64_t{1} << at);
  int fewest = k;             // Marks that the best window lacks,
  int windows = 0;            // how many windows are that good,
  std::uint64_t lacking = 0;  // and the cells that they lack.
  for (int start = std::max(0, at - k + 1); start <= at; ++start) {
    const std::uint64_t window = ((std::uint64_t{1} << k) - 1) << start;
    const std::uint64_t flanks = ((window << 1U) | (window >> 1U)) & ~window;
    if ((window & ~line.usable) != 0 || (rules.exact && (flanks & own) != 0)) continue;
    const int lacks = std::popcount(window & ~own);
    if (lacks > fewest) continue;
    if (lacks < fewest) {
      fewest = lacks;
      windows = 0;
      lacking = 0;
    }
    ++windows;
    lacking |= window & ~own;
  }

  if (windows == 0) return Shape::dead;
  if (fewest == 0) return Shape::five;
  if (fewest == 1) return std::popcount(lacking) > 1 ? Shape::open_four : Shape::four;
  if (fewest == 2) {
    for (; windows > 1 && lacking != 0; lacking &= lacking - 1) {
      const Line grown{own | (std::uint64_t{1} << std::countr_zero(lacking)), line.usable};
      if (classify(rules, grown, at) == Shape::open_four) return windows > 2 ? Shape::wide_three : Shape::open_three;
    }
    return Shape::three;
  }
  if (fewest == 3) return windows == 1 ? Shape::two : (windows == 2 ? Shape::open_two : Shape::wide_two);
  if (fewest < k - 1) return Shape::started;
  return windows > 2 ? Shape::roomy : Shape::cramped;
}

}  // namespace ttt::engine
