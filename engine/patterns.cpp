#include "engine/patterns.hpp"

#include <array>
#include <mutex>
#include <optional>

namespace ttt::engine {
namespace {

constexpr int longest_tabled_reach = 5;
constexpr Rules five_or_more{.k = 5};

Line visible_part(Line line, int at) {
  return {line.own & visible_from(line, at), line.usable & visible_from(line, at)};
}

Line mirrored(Line line, int at) {
  Line mirror;
  for (int bit = 0; bit <= 2 * at; ++bit) {
    mirror.own |= ((line.own >> bit) & 1U) << ((2 * at) - bit);
    mirror.usable |= ((line.usable >> bit) & 1U) << ((2 * at) - bit);
  }
  return mirror;
}

}  // namespace

const PatternTable& PatternTable::of(const Rules& rules) {
  struct Slot {
    std::once_flag made;
    std::optional<PatternTable> table;
  };
  static std::array<std::array<Slot, 2>, max_side + 1> slots;
  Slot& slot = slots.at(static_cast<std::size_t>(rules.k))[rules.exact ? 1 : 0];
  std::call_once(slot.made, [&] { slot.table.emplace(rules); });
  return *slot.table;
}

PatternTable::PatternTable(const Rules& rules) : rules_(rules), reach_(rules.exact ? rules.k : rules.k - 1) {
  for (int shape = 0; shape < shape_count; ++shape) row_shapes_.push_back(static_cast<Shape>(shape));
  if (rules.k == 5 && rules.exact) row_shapes_ = of(five_or_more).row_shapes();
  if (reach_ > longest_tabled_reach) return;

  window_ = (std::uint64_t{1} << ((2 * reach_) + 1)) - 1;
  ternary_.resize(window_ + 1);
  std::size_t digit = 1;
  for (int bit = 0; bit <= 2 * reach_; ++bit) {
    if (bit == reach_) continue;
    for (std::size_t bits = 0; bits < ternary_.size(); ++bits) {
      if (((bits >> bit) & 1U) != 0) ternary_[bits] = static_cast<std::uint16_t>(ternary_[bits] + digit);
    }
    digit *= 3;
  }

  // A line has the pattern of its visible part and of its mirror image. The lowest numbered of them comes first.
  known_.resize(digit);
  for (std::size_t number = 0; number < known_.size(); ++number) {
    const Line line = line_numbered(number);
    std::size_t twin = number_of(visible_part(line, reach_), reach_);
    if (twin == number) twin = number_of(mirrored(line, reach_), reach_);
    known_[number] = twin < number ? known_[twin] : first_seen(line);
  }
}

Line PatternTable::line_numbered(std::size_t number) const {
  Line line{.usable = std::uint64_t{1} << reach_};
  for (int bit = 0; bit <= 2 * reach_; ++bit) {
    if (bit == reach_) continue;
    line.usable |= static_cast<std::uint64_t>(number % 3 > 0) << bit;
    line.own |= static_cast<std::uint64_t>(number % 3 > 1) << bit;
    number /= 3;
  }
  return line;
}

Pattern PatternTable::by_shape(Line line, int at) const {
  const Shape shape = classify(rules_, line, at);
  const bool bare = shape <= Shape::roomy || visible_part(line, at).own == 0;
  return {shape, bare ? 0 : static_cast<std::size_t>(shape)};
}

Pattern PatternTable::first_seen(Line line) {
  const Pattern plain = by_shape(line, reach_);
  if (rules_.k != 5 || plain.row() == 0 || plain.shape() == Shape::five) return plain;
  if (rules_.exact) {
    const Pattern if_longer_lines_won = of(five_or_more).at(line, reach_);
    return if_longer_lines_won.shape() == plain.shape() ? if_longer_lines_won : plain;
  }
  row_shapes_.push_back(plain.shape());
  return {plain.shape(), row_shapes_.size() - 1};
}

}  // namespace ttt::engine
